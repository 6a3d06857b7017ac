#include "kernel/shader_fixture.hpp"

namespace fragbake::test {
namespace {

using Godot = ShaderTest;

// All on the first line, unless the parts have line breaks.
std::string shader(const std::string& globals, const std::string& fragment) {
    return "shader_type canvas_item; " + globals + " void fragment() { " + fragment + " }";
}

TEST_F(Godot, AnEmptyShaderChangesNothingAtAnyDepth) {
    for (const Format format : {rgba8, Format{4, Depth::u16}}) {
        const Image image = noise({7, 5}, format);
        EXPECT_THAT(shaded("shader_type canvas_item;", image), looks_like(image));
        EXPECT_THAT(shaded(shader("", ""), image, "dialect=godot3"), looks_like(image));
    }
}

TEST_F(Godot, ColorEntersWhiteInVersion3) {
    EXPECT_THAT(shaded(shader("", "COLOR.g = 0.0;"), pixels("123")), looks_like(pixels("103")));
    EXPECT_THAT(shaded(shader("uniform vec4 c : hint_color;", "COLOR.g = 0.0;"), pixels("123")),
                looks_like(pixels("f0f")));
    folder.write("project.godot", "config_version=4\n");
    EXPECT_THAT(shaded(shader("", "COLOR.g = 0.0;"), pixels("123")), looks_like(pixels("f0f")));
}

TEST_F(Godot, TheScreenIsUprightThoughItsOriginDiffers) {
    const std::string lower_half = shader("", "COLOR = vec4(vec3(step(0.5, SCREEN_UV.y)), 1.0);");
    EXPECT_THAT(shaded(lower_half, drawing("r r"), "dialect=godot4"), looks_like(drawing("k #")));
    EXPECT_THAT(shaded(lower_half, drawing("r r"), "dialect=godot3"), looks_like(drawing("# k")));

    const std::string copy = "COLOR = texture(SCREEN_TEXTURE, SCREEN_UV);";
    folder.save("back.png", drawing("b y"));
    for (const char* globals : {"", "uniform sampler2D SCREEN_TEXTURE : hint_screen_texture;"}) {
        EXPECT_THAT(shaded(shader(globals, copy), drawing("r g")), looks_like(drawing("r g")));
        EXPECT_THAT(shaded(shader(globals, copy), drawing("r g"), "screen=back.png"),
                    looks_like(drawing("b y")));
    }
}

TEST_F(Godot, UniformsOfEveryShapeCanBeSet) {
    struct Case {
        std::string uniform, color, value, expected;
    };
    for (const Case& one : std::vector<Case>{
             {"float u = 1f / 5.0", "vec4(u)", "", "3333"},
             {"highp float u : hint_range(0, 1, 0.1) = 1", "vec4(u)", "u=0.2", "3333"},
             {"int u", "vec4(float(u) / -5.0)", "u=-1", "3333"},
             {"bool u = true", "vec4(float(u))", "u=false", "0000"},
             {"vec2 u", "u.xyxy", "u=0.2,1", "3f3f"},
             {"vec4 u : source_color", "u", "", "000"},
             {"vec4 u : source_color", "u", "u=112233", "123"},
             {"vec3 u", "vec4(u, 1.0)", "u=red", "f00"},
             {"mat2 u", "vec4(u[0], u[1])", "u=0,0.2,0.4,1", "036f"},
             {"vec4 u[2 * N + 1] : source_color", "u[1] + u[2]", "u=#f00,#0f0", "0f0"},
             {"float[2] u = {0.2, 0.4}", "vec4(u[1])", "", "6666"},
         })
        EXPECT_THAT(
            shaded(shader("const int N = 3; uniform " + one.uniform + ";", "COLOR = " + one.color + ";"),
                   pixels("888"), one.value),
            looks_like(pixels(one.expected)))
            << one.uniform;
}

TEST_F(Godot, ValuesAreChecked) {
    const std::string code =
        shader("uniform float strength : hint_range(0, 1); uniform vec2 at; uniform int few[2];", "");
    EXPECT_THAT(shading(code, "strenght=1"), fails_with("'strength'"));
    EXPECT_THAT(shading(code, "strength=2"), fails_with("outside the range"));
    EXPECT_THAT(shading(code, "at=1,2,3"), fails_with("needs 2 numbers"));
    EXPECT_THAT(shading(code, "few=1,2,3"), fails_with("holds 2 elements"));
    EXPECT_THAT(shading(code, "few=0.5"), fails_with("whole number"));
}

TEST_F(Godot, AUniformMayBeNamedLikeAnOption) {
    EXPECT_THAT(shaded(shader("uniform float time; uniform float file; uniform float filter;",
                              "COLOR = vec4(time, file, filter, TIME);"),
                       pixels("000"), "uniform-time=0.2 uniform-file=0.4 uniform-filter=0.6 time=0.8"),
                looks_like(pixels("369c")));
    EXPECT_THAT(shaded(shader("uniform float time;", "COLOR = vec4(time);"), pixels("000"), "time=0.2"),
                looks_like(pixels("3333")));
}

TEST_F(Godot, SamplersFollowTheirHintsAndSuffixes) {
    folder.save("map.png", drawing("k#"));
    const auto sampled = [&](const std::string& hints, const std::string& value) {
        return shaded(shader("uniform sampler2D map" + hints + ";", "COLOR = texture(map, vec2(1.35, 0.5));"),
                      pixels("f00"), value);
    };
    EXPECT_THAT(sampled("", ""), looks_like(pixels("fff")));
    EXPECT_THAT(sampled(": hint_default_transparent", ""), looks_like(pixels("0000")));
    EXPECT_THAT(sampled("", "map=@input"), looks_like(pixels("f00")));
    EXPECT_THAT(sampled("", "map=map.png"), looks_like(pixels("fff")));
    EXPECT_THAT(sampled(": repeat_enable", "map=map.png"), looks_like(pixels("000")));
    EXPECT_THAT(sampled(": repeat_enable, filter_linear", "map=map.png"), looks_like(pixels("333")));
    EXPECT_THAT(sampled(": filter_nearest", "map=map.png:linear:repeat"), looks_like(pixels("333")));
    EXPECT_THAT(sampled("", "map=#000,#0f0"), looks_like(pixels("0f0")));
}

TEST_F(Godot, VertexMovesTheQuadAndFeedsVaryings) {
    const std::string globals = "varying vec2 at; varying flat int one; varying float later;"
                                "void drop() { discard; }"
                                "void vertex() { at = VERTEX; one = 1; VERTEX.x += 1.0; }";
    EXPECT_THAT(shaded(shader(globals, "later = at.x; if (later > float(2 * one)) drop();"), drawing("rgby")),
                looks_like(drawing(".rg.")));
}

TEST_F(Godot, AFunctionMayBeSwitchedOff) {
    EXPECT_THAT(
        shaded(shader("\n#ifdef MOVES\nvoid vertex() { VERTEX.x += 1.0; }\n#endif\n", ""), drawing("rg")),
        looks_like(drawing("rg")));
}

TEST_F(Godot, NamesMayBeThoseThatGlslHasTaken) {
    const std::string globals = "const float PI = 0.2; uniform float step = 0.5; group_uniforms COLOR;"
                                "struct S { float half; }; float noise2(float input) { return input; }";
    EXPECT_THAT(
        shaded(shader(globals, "S sample = S(noise2(PI)); COLOR = vec4(sample.half * step(step, 1.0));"),
               pixels("000")),
        looks_like(pixels("3333")));
}

TEST_F(Godot, BlendModesLeaveTheResultAsItIs) {
    EXPECT_THAT(shaded(shader("render_mode unshaded, blend_premul_alpha;", "COLOR = vec4(0.2, 0, 0, 0.2);"),
                       pixels("000")),
                looks_like(pixels("3003")));
}

TEST_F(Godot, WhatNeedsASceneIsRefusedByName) {
    EXPECT_THAT(shading("shader_type spatial;"), fails_with("a.glsl:1: shader_type spatial"));
    EXPECT_THAT(shading(shader("render_mode light_only;", "")), fails_with("light_only"));
    EXPECT_THAT(shading(shader("", "\nCOLOR.r = texture_sdf(UV);")), fails_with("a.glsl:2: texture_sdf"));
    EXPECT_THAT(shading(shader("uniform samplerCube sky;", "")), fails_with("samplerCube"));
    EXPECT_NO_THROW(shading(shader("void light() { LIGHT = LIGHT_COLOR; }", ""))());
}

TEST_F(Godot, ErrorsNameTheLineInTheFileThatHasThem) {
    folder.write("project.godot", "");
    folder.write("lib/good.gdshaderinc", "float one() {\n    return 1.0;\n}");
    folder.write("lib/bad.gdshaderinc", "#include \"good.gdshaderinc\"\nfloat two() { return warning; }");
    const std::string good = "\n#include \"res://lib/good.gdshaderinc\"\n";
    EXPECT_THAT(shading(shader(good + good, "COLOR.r = one();\nCOLOR = missing;")), fails_with("a.glsl:6: "));
    EXPECT_THAT(shading(shader("\n#include \"lib/bad.gdshaderinc\"\n", "")),
                fails_with("bad.gdshaderinc:2: "));
    EXPECT_THAT(shading(shader("\nvoid vertex() { UV = missing; }\n", "")), fails_with("a.glsl:2: "));
    EXPECT_THAT(shading(shader("\nuniform float a\nuniform float b;", "")),
                fails_with("a.glsl:2: expected ';'"));
}

TEST_F(Godot, IncludesAreBounded) {
    EXPECT_THAT(shading(shader("\n#include \"./a.glsl\"\n", "")), fails_with("cycle"));
    for (int i = 0; i < 30; ++i)
        folder.write(std::to_string(i), "#include \"" + std::to_string(i + 1) + "\"");
    EXPECT_THAT(shading(shader("\n#include \"0\"\n", "")), fails_with("nested more than"));
}

TEST_F(Godot, ACutOffFileIsAnErrorAndNoCrash) {
    const std::string code =
        shader("uniform vec2 a[2] : hint_range(0, 1) = {vec2(1), vec2(2)}; varying float v;", "");
    for (size_t size = code.find("uniform") + 1; size < code.find("; varying"); ++size)
        EXPECT_THAT(shading(code.substr(0, size)), fails_with("a.glsl")) << code.substr(0, size);
}

} // namespace
} // namespace fragbake::test
