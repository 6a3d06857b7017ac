#include "chain/preset.hpp"
#include "chain/variants.hpp"
#include "fixtures/baking.hpp"
#include "fixtures/folder.hpp"
#include "support/text.hpp"

namespace fragbake::test {
namespace {

using testing::ElementsAre;

// "tint color=red mix=1" for each pass.
std::vector<std::string> spelled(const Chain& chain) {
    std::vector<std::string> calls;
    for (const PassCall& call : chain) {
        calls.push_back(call.name);
        for (const auto& [key, word] : call.settings)
            calls.back() += " " + key + "=" + word.text;
    }
    return calls;
}

std::vector<Variant> variants_of(const Chain& chain, const std::vector<Axis>& axes = {},
                                 const Variables& settings = {}) {
    AssetLibrary library;
    return expand_variants(chain, settings, axes, library);
}

std::vector<std::string> names_of(const std::vector<Variant>& variants) {
    std::vector<std::string> names(variants.size());
    std::ranges::transform(variants, names.begin(), &Variant::name);
    return names;
}

TEST(Presets, TakeNaturalTomlValuesAndVariables) {
    const Preset preset = parse_preset(R"(
        vars = { width = 2, color = "red" }
        [[pass]]
        name = "polygon"
        points = [[0, 0], ["50%", 1.5], [3, 4]]
        invert = true
        [[pass]]
        name = "outline"
        color = "{color}"
        width = "{width}")",
                                       "p.toml");
    EXPECT_THAT(spelled(variants_of(preset.chain, {}, {{"color", {"blue"}}})[0].chain),
                ElementsAre("polygon invert=true points=0,0,50%,1.5,3,4", "outline color=blue width=2"));
}

TEST(Presets, EachBuiltInOneBakesWithItsDefaults) {
    const Picture knight = load_picture(source_path("samples/sprites/knight.png"));
    for (const auto& [name, text] : builtin_presets()) {
        const Preset preset = parse_preset(text, name);
        EXPECT_NE(preset.description, "") << name;
        AssetLibrary library;
        Recipe recipe(bind_chain(variants_of(preset.chain)[0].chain, library).passes);
        EXPECT_NO_THROW(bake(&shared_gpu(), recipe, analyse(knight, {}, {&recipe}))) << name;
    }
}

TEST(Presets, FaultsNameTheFileAndLine) {
    const std::pair<const char*, const char*> cases[] = {
        {"description = 'none'", "p.toml: a preset needs at least one [[pass]]"},
        {"\n[[pass]\n", "p.toml:2"},
        {"[[pas]]", "p.toml:1: unknown key 'pas'; did you mean 'pass'?"},
        {"[pass]\nname = 'cut'", "p.toml:1: write it as [[pass]]"},
        {"\n[[pass]]\nmix = 1", "p.toml:2: this pass has no name"},
        {"[[pass]]\nname = 'tint'\ncolor = { r = 1 }", "p.toml:3: expected text"},
        {"[[pass]]\nname = 'tint'\ncolor = 'red'\nmix = 2", "p.toml:4: tint: mix: 2 is outside"},
        {"\n[[pass]]\nname = 'cut'", "p.toml:2: cut: it needs a mask"},
    };
    for (const auto& one : cases) {
        AssetLibrary library;
        EXPECT_THAT([&] { Recipe(bind_chain(parse_preset(one.first, "p.toml").chain, library).passes); },
                    fails_with(one.second));
    }
}

TEST(Variables, APathIsRelativeToWhoeverBeganIt) {
    const Variables variables{{"file", {"red.ggr", "caller"}}, {"team", {"red", "caller"}}};
    const auto path_of = [&](const char* text) {
        const Word word = substitute(Word{text, "preset"}, variables);
        return resolve(word.base, word.text);
    };
    EXPECT_EQ(path_of("{file}"), "caller/red.ggr");
    EXPECT_EQ(path_of("{team}/ramp.ggr"), "caller/red/ramp.ggr");
    EXPECT_EQ(path_of("{team}.ggr"), "preset/red.ggr");
    EXPECT_EQ(path_of("teams/{team}{other}"), "preset/teams/red{other}");
}

TEST(Variants, MultiplyWithTheLastAxisFastest) {
    const std::vector<Variant> variants =
        variants_of(chain_of("tint color={c} mix={m}"), {{"c", {{"red"}, {"blue"}}}, {"m", {{"0"}, {"1"}}}});
    EXPECT_THAT(names_of(variants), ElementsAre("red-0", "red-1", "blue-0", "blue-1"));
    EXPECT_THAT(spelled(variants.at(2).chain), ElementsAre("tint color=blue mix=0"));
}

TEST(Variants, AreNamedByAFilesStemAndNeverLeaveTheOutputFolder) {
    const Folder folder;
    folder.write("teams/red.hex", "ff0000");
    EXPECT_THAT(
        names_of(variants_of({}, {{"v", {{"teams/red.hex", folder.path()}, {"0.5"}, {"../x"}, {".."}}}})),
        ElementsAre("red", "0.5", ".._x", "_"));
}

TEST(Variants, RefuseTakenNamesAndEndlessProducts) {
    const std::vector<Word> many(300, {"1"});
    EXPECT_THAT([&] { variants_of({}, {{"stem", many}}); }, fails_with("taken"));
    EXPECT_THAT([&] { variants_of({}, {{"a", {{"1"}}}, {"a", {{"2"}}}}); }, fails_with("taken"));
    EXPECT_THAT([&] { variants_of({}, {{"a"}}); }, fails_with("at least one value"));
    EXPECT_THAT([&] { variants_of({}, {{"a", many}, {"b", many}}); }, fails_with("limit"));
}

TEST(Chains, FaultsAreFoundBeforeAnyPictureIsSeen) {
    const std::pair<const char*, const char*> cases[] = {
        {"outlien", "did you mean 'outline'?"},
        {"outline widht=1", "did you mean 'width'?"},
        {"outline a.png", "'a.png' is not key=value"},
        {"outline width=1 width=2", "twice"},
        {"outline width=-1", "outside the range"},
        {"outline side=left", "outside, inside, center"},
        {"outline width={w}", "nothing sets {w}"},
        {"tint", "it needs color="},
        {"tint color=#12", "#12"},
        {"circle radius=nan", "not a length"},
        {"circle center=1,2,3", "not a pair"},
        {"polygon points=0,0,1,1", "x,y pairs"},
        {"circle as=input", "not free"},
        {"circle as=disc -p mask from=@disk", "did you mean '@disc'?"},
        {"circle as=disc -p cut", "needs a mask"},
        {"circle -p tint color=red -p cut", "needs a mask"},
        {"xray alternate=@input", "needs a mask"},
        {"circle -p pad size=1", "cannot confine"},
        {"resize", "either scale= or size="},
        {"resize scale=0", "more than zero"},
        {"toon", "either light= or normals="},
        {"toon normals=@input direction=0,0,0", "points nowhere"},
        {"swap from=#f00", "either from= and to="},
        {"swap from=#f00,#0f0 to=#00f", "2 colours"},
        {"swap from=#f00,#f00 to=#00f,#0f0", "#ff0000"},
        {"remap palette=#000,#fff transparent=2", "past the palette's last entry"},
    };
    for (const auto& one : cases)
        EXPECT_THAT([&] { recipe_of(one.first); }, fails_with(one.second)) << one.first;
}

TEST(Plans, FuseWhatIsReadAtTheSamePixelAndKnowWhatReadsColorOnly) {
    const struct {
        const char* chain;
        size_t draws;
        bool color_only;
    } cases[] = {
        {"", 0, true},
        {"tint color=red -p adjust hue=9 -p gradient-map gradient=fire -p premultiply", 1, true},
        {"hue-mask hue=0 -p color-mask color=red op=add -p cut", 1, true},
        {"remap palette=#000,#fff", 1, true},
        {"gradient-map gradient=fire normalize=true", 2, true},
        {"blur radius=1 as=unused -p tint color=red", 1, true},
        {"remap palette=#000,#fff dither=bayer4", 1, false},
        {"circle -p box op=subtract feather=2 -p tint color=red -p dissolve amount=0.5", 1, false},
        {"color-mask color=red grow=1 -p cut", 2, false},
        {"tint color=red -p outline -p adjust hue=9", 1, false},
        {"tint color=red -p blur radius=1 -p adjust hue=9", 2, false},
    };
    for (const auto& [chain, draws, color_only] : cases) {
        const auto plan = recipe_of(chain).general_plan();
        EXPECT_EQ(plan->stages.size(), draws) << chain;
        EXPECT_EQ(plan->color_only, color_only) << chain;
    }
    EXPECT_EQ(
        recipe_of("tint color=red -p premultiply", {.fusion = Fusion::off}).general_plan()->stages.size(), 2);
}

TEST(Plans, TellHowLargeAPictureGrows) {
    EXPECT_EQ(recipe_of("outline").largest_area(100), 100);
    EXPECT_EQ(recipe_of("resize scale=0.5").largest_area(100), 100);
    EXPECT_EQ(recipe_of("pad size=5").largest_area(100), 400);
    EXPECT_EQ(recipe_of("resize size=30,20").largest_area(100), 600);
    EXPECT_EQ(recipe_of("resize scale=8 -p resize scale=0.125 filter=area").largest_area(100), 6400);
}

TEST(Plans, ValuesAreUniformsSoVariantsShareOneProgram) {
    const auto shader_of = [](const char* chain) {
        return std::string(recipe_of(chain).general_plan()->stages.begin()->second.fragment.text());
    };
    EXPECT_EQ(shader_of("circle radius=3 -p gradient-map gradient=fire mix=0.2"),
              shader_of("circle radius=9 -p gradient-map gradient=#000,#fff"));
}

TEST(Plans, NoShaderGetsMoreLoopsThanCompileQuickly) {
    const auto draws_for = [](const std::string& pass, int times) {
        return recipe_of(join(std::vector(times, pass), " -p ")).general_plan()->stages.size();
    };
    EXPECT_EQ(draws_for("gradient-map gradient=fire", 8), 1);
    EXPECT_EQ(draws_for("gradient-map gradient=fire", 9), 2);
    EXPECT_EQ(draws_for("toon light=@input", 4), 2);
}

TEST(Plans, LongChainsAreSplitToFitWhatEveryDriverOffers) {
    std::string chain;
    for (size_t pass = 0; pass < longest_chain; ++pass)
        chain += pass < 40 ? " -p gradient-map gradient=#fff,#000" : " -p tint color=red mix=0";
    const auto plan = recipe_of(chain).general_plan();
    EXPECT_LT(plan->stages.size(), 12);
    for (const auto& [id, stage] : plan->stages) {
        EXPECT_LE(stage.inputs.size(), 16);
        EXPECT_LE(stage.uniforms.size(), 256);
    }
    EXPECT_THAT(baked(grays("0 77 255"), chain), looks_like(grays("0 77 255")));
    EXPECT_THAT([&] { recipe_of(chain + " -p premultiply"); }, fails_with("limit of 256"));
}

} // namespace
} // namespace fragbake::test
