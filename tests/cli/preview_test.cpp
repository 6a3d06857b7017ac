#include "fixtures/folder.hpp"

#include <nlohmann/json.hpp>

namespace fragbake::test {
namespace {

struct Preview : testing::Test, Folder {
    // The data that the page draws, up to where a browser would end it.
    nlohmann::json run_in_page() {
        const std::string page = read("p.html");
        const size_t start = page.find('{', page.find("application/json"));
        return nlohmann::json::parse(page.substr(start, page.find('<', start) - start));
    }
};

TEST_F(Preview, PutsFailuresFirstAndKeepsNamesAsText) {
    save("art/a</script><b>.tga", pixels("f00"));
    write("art/z.png", "broken");
    ASSERT_THAT(fragbake("run art -o out --vary c red blue -p tint 'color={c}' --preview p.html"),
                exits_with(1));
    nlohmann::json run = run_in_page();
    EXPECT_EQ(run["rows"][0]["input"], "art/z.png");
    nlohmann::json& row = run["rows"][1];
    EXPECT_EQ(row["input"], "art/a</script><b>.tga");
    EXPECT_EQ(row["results"][1]["variant"], "blue");
    EXPECT_THAT(run["pictures"][row["picture"].get<size_t>()]["url"].get<std::string>(),
                testing::StartsWith("data:image/png;base64,iVBORw0KGgo"));
}

TEST_F(Preview, ReducesALargePicture) {
    save("big.png", noise({1024, 1024}));
    ASSERT_THAT(fragbake("run big.png -o out --preview p.html"), succeeds());
    EXPECT_EQ(run_in_page()["pictures"][0]["reduction"], 2);
    EXPECT_LT(read("p.html").size(), read("big.png").size());
}

} // namespace
} // namespace fragbake::test
