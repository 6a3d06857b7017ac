#include "assets/swap_map.hpp"

#include "assets/fake_files.hpp"

namespace fragbake {
namespace {

using fake::colors;
using fake::fails_with;

// As "name from>to from>to; name ...".
std::string described(const std::string& name, const std::string& bytes) {
    std::vector<std::string> targets;
    for (const Swap& swap : load_swap_map(name, fake::files({{name, bytes}}))) {
        targets.push_back(swap.name);
        for (size_t i = 0; i < swap.from.size(); ++i)
            targets.back() += " " + to_hex(swap.from[i]) + ">" + to_hex(swap.to[i]);
    }
    return join(targets, "; ");
}

TEST(SwapMap, PairingDropsRepeatsAndRefusesConflicts) {
    const Swap swap = pair_up(colors("red blue red #f008"), colors("blue red blue lime"));
    EXPECT_EQ(swap.from, colors("red blue #f008"));
    EXPECT_EQ(swap.to, colors("blue red lime"));
    EXPECT_THAT([] { pair_up(colors("red red"), colors("blue lime")); },
                fails_with("#ff0000 is listed twice"));
    EXPECT_THAT([] { pair_up(colors("red lime"), colors("blue")); },
                fails_with("the palettes differ in length"));
}

TEST(SwapMap, BothJsonFormsKeepTheFilesOrder) {
    for (const char* text :
         {R"({"red": ["#00F"], "Source": ["#F00"], "moss": ["#0f0f"]})",
          "{\"red\": {\"#f00\": \"blue\", \"red\": \"#00f\"}, // note\n\"moss\": {\"F00\": \"lime\"}}"}) {
        EXPECT_EQ(described("a.json", text), "red #ff0000>#0000ff; moss #ff0000>#00ff00");
        EXPECT_EQ(described("a.json", fake::untidy(text)), described("a.json", text));
    }
}

TEST(SwapMap, ALoneSwapHasNoName) {
    EXPECT_EQ(described("a.json", R"({"#f00": "#00f", "#00f": [1, 2, 3]})"),
              " #ff0000>#0000ff #0000ff>#010203");
}

TEST(SwapMap, AnImageHasOneTargetARow) {
    EXPECT_EQ(described("a.png", fake::png(2, "red #0000  blue white  #0f08 black")),
              "1 #ff0000>#0000ff; 2 #ff0000>#00ff0088");
    EXPECT_THAT([] { described("a.png", fake::png(1, "red")); }, fails_with("a.png: an image map needs"));
    EXPECT_THAT([] { described("a.png", fake::png(2, "red red blue lime")); },
                fails_with("a.png: target 1: #ff0000 is listed twice"));
}

TEST(SwapMap, ErrorsGiveTheLine) {
    // Each ' stands for a double quote.
    const std::array<std::string, 2> cases[] = {
        {"{'#f00': '#00f',\n'#f00': '#0f0'}", "2: #ff0000 is listed twice"},
        {"{'#f00': '#00f',\n'#0f0': 5}", "2: expected a colour"},
        {"{'a': {'red': 'blue'},\n'a': {'red': 'lime'}}", "2: 'a' is listed twice"},
        {"{'source': ['red'],\n'source': ['blue'], 'a': ['red']}", "2: 'source' is listed twice"},
        {"{'source': ['red', 'blue'],\n\n'a': ['red']}", "3: a: the palettes differ in length"},
        {"{'source': ['red'], 'a': [\n'#12']}", "2: '#12' is not a colour"},
        {"{'a': ['red']}", "1: 'a' is a list, so the map needs"},
        {"{'source': ['red']}", "1: the map has a \"source\" but no target"},
        {"{'../a': {'red': 'blue'}}", "1: a target's name"},
        {"{'a': {}}", "1: this swap has no colours"},
        {"{}", "1: a map is an object"},
        {"{\n'a': {'red': 'blue'},\n}", "3: it is not valid JSON"},
    };
    for (const auto& bad : cases)
        EXPECT_THAT([&] { described("a.json", replace_all(bad[0], "'", "\"")); },
                    fails_with("a.json:" + bad[1]));
}

} // namespace
} // namespace fragbake
