#include "fixtures/folder.hpp"

namespace fragbake::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

struct ShaderCommand : testing::Test {
    Folder folder;

    void write_shader(const std::string& name, const std::string& fragment,
                      const std::string& globals = "") const {
        folder.write(name,
                     "shader_type canvas_item;\n" + globals + "\nvoid fragment() { " + fragment + " }\n");
    }
};

TEST_F(ShaderCommand, PassesListsAFilesParameters) {
    const Exit exit = folder.fragbake("passes " + source_path("samples/shaders/flash.gdshader"));
    EXPECT_THAT(exit, succeeds());
    EXPECT_THAT(exit.out, AllOf(HasSubstr("Godot 4"), HasSubstr("strength=0.5  (float, 0 to 1)")));
}

TEST_F(ShaderCommand, ACompileErrorStopsTheRunBeforeAnythingIsWritten) {
    folder.save("in.png", drawing("r"));
    write_shader("good.gdshader", "");
    write_shader("bad.gdshader", "COLOR = missing;");
    EXPECT_THAT(folder.fragbake("run in.png -o out --vary s good.gdshader bad.gdshader -p shader 'file={s}'"),
                exits_with(2, "bad.gdshader:3: "));
    EXPECT_TRUE(folder.files("out").empty());
}

TEST_F(ShaderCommand, VaryingTimeBakesAnAnimation) {
    write_shader("a.gdshader", "COLOR = vec4(TIME, 0, 0, 1);");
    ASSERT_THAT(folder.fragbake("run --size 1x1 -o out.png --vary time 0 0.2 1 --sheet 3 "
                                "-p shader file=a.gdshader 'time={time}'"),
                succeeds());
    EXPECT_THAT(folder.image("out.png"), looks_like(pixels("000 300 f00")));
}

TEST_F(ShaderCommand, RunsFrameByFrameInsideAMaskAndAside) {
    folder.save("in.png", drawing("rgby"));
    write_shader("a.gdshader", "COLOR = texture(TEXTURE, 1.0 - UV);");
    ASSERT_THAT(
        folder.fragbake("run in.png -o out.png --grid 2x1 -p box center=0.5,0.5 size=1,9 "
                        "-p shader file=a.gdshader as=mirrored -p fill color=black -p blend from=@mirrored"),
        succeeds());
    EXPECT_THAT(folder.image("out.png"), looks_like(drawing("ggyy")));
}

TEST_F(ShaderCommand, EachInputMayBringItsShaderAndItsTextures) {
    folder.save("in.png", drawing("rrrr"));
    folder.save("in_map.png", drawing("gbym"));
    write_shader("in.gdshader", "COLOR = texture(map, 1.0 - UV);", "uniform sampler2D map;");
    for (const std::string file : {"in.gdshader", "{path}.gdshader"}) {
        ASSERT_THAT(folder.fragbake("run in.png -o out.png --grid 2x1 -p shader file=" + file +
                                    " map={path}_map.png:clamp"),
                    succeeds());
        EXPECT_THAT(folder.image("out.png"), looks_like(drawing("bgmy")));
    }
}

TEST_F(ShaderCommand, AChangedIncludeIsBakedAgain) {
    folder.save("in.png", drawing("r"));
    write_shader("a.gdshader", "COLOR = PAINT;", "#include \"paint.gdshaderinc\"");
    for (const std::string green : {"0", "1"}) {
        folder.write("paint.gdshaderinc", "#define PAINT vec4(0, " + green + ", 0, 1)");
        ASSERT_THAT(folder.fragbake("run in.png -o out.png --incremental -p shader file=a.gdshader"),
                    succeeds());
        EXPECT_THAT(folder.image("out.png"), looks_like(drawing(green == "1" ? "g" : "k")));
    }
}

} // namespace
} // namespace fragbake::test
