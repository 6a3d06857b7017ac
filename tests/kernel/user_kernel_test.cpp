#include "kernel/shader_fixture.hpp"

namespace fragbake::test {
namespace {

using UserKernel = ShaderTest;

TEST_F(UserKernel, TwoWithTheSameNamesFuseIntoOneStage) {
    for (const std::string channel : {"r", "g"})
        folder.write(channel + ".glsl", "#define SET(c) \\\n    c." + channel + R"( = \
                pick(Pair(FULL, 0.0))
            precision highp int;
            const float FULL = 1.0, UNUSED = 2.0;
            struct Pair { float pick, other; };
            float pick(Pair pair) { return pair.pick; }
            vec4 apply(vec4 pixel, Params p) { int i = 0; SET(pixel); return pixel; })");
    const std::string chain = "shader file=r.glsl -p adjust -p shader file=g.glsl -p shader file=r.glsl";
    EXPECT_THAT(bake(pixels("000"), chain), looks_like(pixels("ff0")));
    const Recipe recipe = recipe_of(chain, {.base = folder.path()});
    EXPECT_EQ(recipe.general_plan()->stages.size(), 1U);
    EXPECT_TRUE(recipe.general_plan()->color_only);
}

TEST_F(UserKernel, ParametersMayBeNamedLikeKeywordsAndSwizzles) {
    EXPECT_THAT(shaded(R"(//! param float smooth = 0.2
                          //! param float x
                          //! param float file
                          float first(vec2 p) { return p.x; }
                          vec4 apply(const in Params p) { return vec4(p.smooth, first(vec2(p.x)), p.file, 1); })",
                       pixels("000"), "x=0.4 uniform-file=0.6"),
                looks_like(pixels("369")));
}

TEST_F(UserKernel, MayComeFromWindows) {
    EXPECT_THAT(shaded("\xEF\xBB\xBF//! param color to = red\r\nvec4 apply(Params p) { return p.to; }\r\n",
                       pixels("000")),
                looks_like(pixels("f00")));
}

TEST_F(UserKernel, MayMakeAMask) {
    EXPECT_THAT(
        shaded("//! reads position\n//! makes field\nfloat apply(Params p) { return position.x - 1.0; }",
               drawing("rrr"), "grow=1 -p fill color=#00f"),
        looks_like(drawing("bbr")));
}

TEST_F(UserKernel, MayReadOtherPixels) {
    EXPECT_THAT(shaded("//! reads radius by\n//! param int by = 1\n"
                       "vec4 apply(Params p) { return fetch(p.image, ivec2(position) + ivec2(p.by, 0)); }",
                       drawing("rgb")),
                looks_like(drawing("gbb")));
    EXPECT_THAT(
        shaded(
            "//! reads frame\nvec4 apply(Params p) { return fetch(p.image, ivec2(frame_size - position)); }",
            drawing("rg by")),
        looks_like(drawing("yb gr")));
}

TEST_F(UserKernel, MayAskForTheMaskOrTheDistance) {
    EXPECT_THAT(
        shaded("//! input scalar mask = 1\nvec4 apply(Params p) { return vec4(p.mask); }", drawing("r")),
        looks_like(drawing("#")));
    EXPECT_THAT(shaded("//! include silhouette-options\n//! input scalar d\n"
                       "vec4 apply(Params p) { return vec4(step(p.d, 1.0)); }",
                       drawing("r..")),
                looks_like(drawing("##.")));
}

TEST_F(UserKernel, ErrorsNameTheLine) {
    EXPECT_THAT(shading("\n//! parm float x\nvec4 apply(Params p) {}"),
                fails_with("a.glsl:2: unknown directive"));
    EXPECT_THAT(shading("\n\nvec4 apply(Params p) { return missing; }"), fails_with("a.glsl:3: "));
    EXPECT_THAT(shading("void main() {}"), fails_with("`mainImage`"));
}

} // namespace
} // namespace fragbake::test
