#include "kernel/shader_fixture.hpp"

namespace fragbake::test {
namespace {

using Shadertoy = ShaderTest;

std::string shader(const std::string& body) {
    return "void mainImage(out vec4 o, in vec2 at) { " + body + " }\n";
}

TEST_F(Shadertoy, StartsAtTheBottomLeft) {
    EXPECT_THAT(shaded(shader("o = vec4(step(1.0, at.y), step(1.0, gl_FragCoord.y), dFdy(at.y), 0);"),
                       drawing("k k")),
                looks_like(drawing("# b")));
    EXPECT_THAT(shaded(shader("o = texelFetch(iChannel0, ivec2(0), 0);"), drawing("r g")),
                looks_like(drawing("g g")));
}

TEST_F(Shadertoy, ChannelsAreUpright) {
    folder.save("other.png", drawing("b y"));
    EXPECT_THAT(
        shaded(shader("o = texture(iChannel2, at / iResolution.xy);"), drawing("r g"), "iChannel2=other.png"),
        looks_like(drawing("b y")));
}

TEST_F(Shadertoy, IsOpaqueUnlessAsked) {
    const std::string code = shader("o = vec4(iTime, iMouse.y, 0, 0.2);");
    EXPECT_THAT(shaded(code, pixels("0008"), "time=1 iMouse=0,1,0,0"), looks_like(pixels("ff0")));
    EXPECT_THAT(shaded(code, pixels("0008 / 000c"), "alpha=image"), looks_like(pixels("0008 / 000c")));
    EXPECT_THAT(shaded(code, pixels("0008"), "alpha=shader"), looks_like(pixels("0003")));
}

TEST_F(Shadertoy, VariablesStartAtZero) {
    EXPECT_THAT(shaded(shader("for (float i, step = 0.2; i++ < 3.;) o += step;"), pixels("000")),
                looks_like(pixels("999")));
}

TEST_F(Shadertoy, AMacroMaySubtractANegativeNumber) {
    EXPECT_THAT(shaded("#define SPAN(a, b) (a-b)\n" + shader("o = vec4(SPAN(0.1, -0.1));"), pixels("000")),
                looks_like(pixels("333")));
}

TEST_F(Shadertoy, AnotherPlayersScaffoldingIsIgnored) {
    EXPECT_THAT(shaded("#version 300 es\nprecision highp float;\nuniform float iTime;\nuniform float gain;\n"
                       "out vec4 result;\n" +
                           shader("o = vec4(iTime * gain);") +
                           "void main() { mainImage(result, gl_FragCoord.xy); }",
                       pixels("000"), "time=0.1 gain=2"),
                looks_like(pixels("333")));
}

} // namespace
} // namespace fragbake::test
