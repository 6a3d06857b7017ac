#include "assets/gradient.hpp"

#include "assets/fake_files.hpp"
#include "assets/godot_project.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>

namespace fragbake {
namespace {

using fake::fails_with;

constexpr float twentieth_of_a_level = 0.05F / 255;

Vec4 sample(const Gradient& knots, float offset) {
    const auto after = std::ranges::upper_bound(knots, offset, {}, &Knot::offset);
    if (after == knots.end())
        return knots.back().color;
    Vec4 color = after[-1].color;
    for (size_t c = 0; c < 4; ++c)
        color[c] +=
            (after->color[c] - color[c]) * (offset - after[-1].offset) / (after->offset - after[-1].offset);
    return color;
}

auto is_near(Vec4 color) {
    return testing::Pointwise(testing::FloatNear(twentieth_of_a_level), color);
}

auto is_gray(float level) {
    return is_near({level, level, level, 1});
}

std::vector<float> offsets(const Gradient& knots) {
    std::vector<float> found;
    for (const Knot& knot : knots)
        found.push_back(knot.offset);
    return found;
}

auto are(const std::vector<float>& expected) {
    return testing::Pointwise(testing::FloatEq(), expected);
}

Gradient typed(const std::string& text) {
    return load_gradient(text, fake::files({}));
}

Gradient from_file(const std::string& name, const std::string& bytes, const std::string& choice = "") {
    return load_gradient(name + choice, fake::files({{name, bytes}}));
}

Gradient gimp(const std::string& segment) {
    return from_file("a.ggr", "GIMP Gradient\nName: A\n1\n" + segment + "\n");
}

Gradient godot(const std::string& properties) {
    return from_file("a.tres", "[gd_resource type=\"Gradient\" format=3]\n\n[resource]\n" + properties);
}

TEST(GradientStops, MissingOffsetsSpreadBetweenTheirNeighbours) {
    EXPECT_THAT(offsets(typed("red,lime,blue@30%,red,lime@0.5,blue,red")),
                are({0, 0.15, 0.3, 0.4, 0.5, 0.75, 1}));
}

TEST(GradientStops, TheEndsHold) {
    EXPECT_THAT(sample(typed("#000@0,#fff@0.1"), 0.05), is_gray(0.5));
    EXPECT_THAT(sample(typed("#000@0,#fff@0.1"), 0.7), is_gray(1));
    EXPECT_THAT(offsets(typed("Red")), are({0, 1}));
    EXPECT_THAT(sample(typed("#f008@0.5"), 0.2), is_near({1, 0, 0, 8 / 15.0}));
}

TEST(GradientStops, ASharedOffsetIsAStepAndOrderIsFree) {
    EXPECT_THAT(sample(typed("#000@0.5,#fff@0.5"), 0.499), is_gray(0));
    EXPECT_THAT(sample(typed("#000@0.5,#fff@0.5"), 0.5), is_gray(1));
    EXPECT_THAT(sample(typed("#fff@1,#000@0"), 0.25), is_gray(0.25));
}

TEST(GradientStops, MistakesAreNamed) {
    EXPECT_THAT([] { typed("#000,#fff@30"); }, fails_with("'30' is not an offset"));
    EXPECT_THAT([] { typed("#000,#ggg@0.5"); }, fails_with("'#ggg' is not a colour"));
    EXPECT_THAT([] { typed("red@0.8,lime,blue@0.2"); }, fails_with("'lime' needs an offset"));
    EXPECT_THAT([] { typed("255,128,100"); }, fails_with("'255,128,100' looks like decimal channels"));
    EXPECT_THAT([] { typed("gone.tres"); }, fails_with("gone.tres: no such file"));
    EXPECT_THAT([] { typed("a.grd"); }, fails_with("a.grd: fragbake does not read Photoshop gradients"));
    EXPECT_THAT([] { typed("spoky"); }, testing::ThrowsMessage<Error>(testing::EndsWith("'spooky'?")));
}

TEST(GradientBuiltins, AllLoadAndNoneHidesAColour) {
    EXPECT_THAT(sample(typed("spooky"), 0.4), is_near({0.2, 0.8, 0.4, 1}));
    for (const std::string& name : builtin_gradients()) {
        EXPECT_FALSE(to_color(name)) << name;
        EXPECT_NE(typed(name).front().color, typed(name).back().color) << name;
    }
}

TEST(GradientStrip, RunsTheWayItsColoursChange) {
    const std::pair<int, std::string> strips[] = {
        {3, "#000 #333 #fff"},
        {1, "#000 #333 #fff"},
        {3, "red red red  #000 #333 #fff  red red red"},
        {4, "#000 #000 #000 #000  #333 #333 #333 #333  #fff #fff #fff #fff"},
    };
    for (const auto& [width, pixels] : strips) {
        const Gradient knots = from_file("ramp@2x.png", fake::png(width, pixels));
        EXPECT_THAT(offsets(knots), are({0, 0.5, 1})) << pixels;
        EXPECT_THAT(sample(knots, 0.25), is_gray(0.1)) << pixels;
    }
}

TEST(GradientStrip, KeepsSixteenBitsAndDropsKnotsOnALine) {
    const Gradient knots =
        from_file("a.png", fake::png(image_of<uint16_t>({1, 2, 3, 4, 65535}, {1, Depth::u16})));
    ASSERT_THAT(offsets(knots), are({0, 0.75, 1}));
    EXPECT_FLOAT_EQ(knots[1].color[0], 4 / 65535.0F);
}

TEST(GradientStrip, APaletteIsSpreadEvenly) {
    EXPECT_THAT(sample(from_file("a.hex", "000000\nffffff\n000000\n"), 0.75), is_gray(0.5));
}

TEST(GimpGradient, EveryBlendFollowsItsFormula) {
    // With the middle at a quarter, the curved blend is the square root.
    const auto linear = [](double t) { return t < 0.25 ? 2 * t : (2 * t + 1) / 3; };
    const std::function<double(double)> blends[] = {
        linear,
        [](double t) { return std::sqrt(t); },
        [&](double t) { return std::pow(std::sin(linear(t) * M_PI / 2), 2); },
        [&](double t) { return std::sin(std::acos(1 - linear(t))); },
        [&](double t) { return 1 - std::cos(std::asin(linear(t))); },
        [](double t) { return t >= 0.25 ? 1 : 0; },
    };
    for (size_t blend = 0; blend < 6; ++blend) {
        const Gradient knots = gimp(fmt::format("0 0.25 1  0 0 0 1  1 1 1 1  {} 0", blend));
        for (int i = 0; i <= 1000; ++i)
            ASSERT_THAT(sample(knots, i / 1000.0F), is_gray(blends[blend](i / 1000.0)))
                << blend << " at " << i;
    }
    EXPECT_THAT(offsets(gimp("0 0.5 1  0 0 0 1  1 1 1 1  0 0")), are({0, 1}));
}

TEST(GimpGradient, HueTurnsEitherWay) {
    EXPECT_THAT(sample(gimp("0 0.5 1  1 0 0 1  0 0 1 0  0 1"), 0.5), is_near({0, 1, 0, 0.5}));
    EXPECT_THAT(sample(gimp("0 0.5 1  1 0 0 1  0 0 1 0  0 2"), 0.5), is_near({1, 0, 1, 0.5}));
    EXPECT_THAT(sample(gimp("0 0.5 1  1 0 0 1  1 0 0 1  0 2"), 0.25), is_near({0.5, 0, 1, 1}));
}

TEST(GimpGradient, ForegroundIsBlackAndBackgroundWhite) {
    EXPECT_THAT(sample(gimp("0 0.5 1  1 0 0 1  1 0 0 1  0 0 1 4"), 0.25), is_near({0.25, 0.25, 0.25, 0.75}));
}

TEST(GimpGradient, ReadsUntidyFilesWithOverlapsAndGaps) {
    const Gradient knots = from_file("a.GGR", fake::untidy("GIMP Gradient\n# no name\n3\n"
                                                           "0 0.25 0.5 0 0 0 1 0 0 0 1 0 0\n"
                                                           "0.4 0.5 0.6 0 0 0 1 1 1 1 1 0 0\n"
                                                           "0.8 0.9 1 0.2 0.2 0.2 1 1 1 1 1 0 0\n"));
    EXPECT_THAT(sample(knots, 0.45), is_gray(0));
    EXPECT_THAT(sample(knots, 0.55), is_gray(0.75));
    EXPECT_THAT(sample(knots, 0.7), is_gray(0.2));
}

TEST(GimpGradient, ErrorsGiveTheLine) {
    EXPECT_THAT([] { gimp("0 0.5 1"); }, fails_with("a.ggr:4: a segment has 13 or 15 numbers"));
    EXPECT_THAT([] { gimp("0 0.5 1 0 0 0 1 1 1 1 1 6 0"); }, fails_with("a.ggr:4: blend function: '6'"));
    EXPECT_THAT([] { gimp(""); }, fails_with("a.ggr:3: it declares 1 segment but holds 0"));
    EXPECT_THAT([] { from_file("a.ggr", ""); }, fails_with("a.ggr:1: "));
}

TEST(GodotGradient, OffsetsAndColoursDefaultSeparately) {
    EXPECT_THAT(offsets(godot("")), are({0, 1}));
    EXPECT_THAT(sample(godot("offsets = PoolRealArray( 0.2, 0.4 )"), 0.25), is_gray(0.25));
    EXPECT_THAT(sample(godot("colors = PackedColorArray(1, 0, 0, 1,\n0, 0, 1, 0)"), 0.5),
                is_near({0.5, 0, 0.5, 0.5}));
}

TEST(GodotGradient, StopsMayBeUnsortedOrOutside) {
    EXPECT_THAT(sample(godot("offsets = PackedFloat32Array(1, 0)"), 0.25), is_gray(0.75));
    EXPECT_THAT(sample(godot("offsets = PackedFloat32Array(-1, 3)"), 1), is_gray(0.5));
    EXPECT_THAT(sample(godot("offsets = PackedFloat32Array(2, 3)"), 0), is_gray(0));
    EXPECT_THAT(sample(godot("offsets = PackedFloat32Array(-3, -2)"), 0), is_gray(1));
}

TEST(GodotGradient, ConstantHoldsTheLeftStop) {
    EXPECT_THAT(sample(godot("interpolation_mode = 1"), 0.99), is_gray(0));
    EXPECT_THAT(sample(godot("interpolation_mode = 1"), 1), is_gray(1));
}

TEST(GodotGradient, CubicRepeatsTheEndStops) {
    // Catmull-Rom through 0, 0, 1, 1 is (t + 3t² - 2t³) / 2.
    EXPECT_THAT(sample(godot("interpolation_mode = 2"), 0.25), is_gray(0.203125));
}

TEST(GodotGradient, InterpolatesInItsColourSpace) {
    // Half the light; and half of Oklab's lightness, which is an eighth of the light.
    EXPECT_THAT(sample(godot("interpolation_color_space = 1"), 0.5), is_gray(0.735357));
    EXPECT_THAT(sample(godot("interpolation_color_space = 2"), 0.5), is_gray(0.388573));
}

TEST(GodotGradient, ClampsBrightColoursAfterInterpolating) {
    const Gradient knots = godot("colors = PackedColorArray(0, 0, 0, 1, 3, 1, 0, 1)");
    EXPECT_THAT(sample(knots, 0.25), is_near({0.75, 0.25, 0, 1}));
    EXPECT_THAT(sample(knots, 0.5), is_near({1, 0.5, 0, 1}));
}

TEST(GodotGradient, ErrorsGiveTheLine) {
    EXPECT_THAT([] { godot("offsets = PoolRealArray(0, x)"); }, fails_with("a.tres:4: 'x' is not a number"));
    EXPECT_THAT([] { godot("offsets = PoolRealArray(0)"); },
                fails_with("a.tres:4: the gradient has 1 offset and 2"));
    EXPECT_THAT([] { godot("\noffsets = PoolRealArray(0,\n"); }, fails_with("a.tres:5: a bracket"));
    EXPECT_THAT([] { from_file("a.tres", "[gd_resource type=\"Curve\"]"); },
                fails_with("a.tres: it holds no"));
}

constexpr const char* material = R"tres([gd_resource type="ShaderMaterial" format=3]
; a comment with a " in it
[sub_resource type="Shader" id="Shader_a"]
code = "// \" (
[sub_resource type=\"Gradient\" id=\"fake\"]
"
[sub_resource type="Gradient" id="Gradient_a"]
[sub_resource type="GradientTexture1D" id="Texture_a"]
gradient = SubResource("Gradient_a")
[sub_resource type="Gradient" id="Gradient_b"]
offsets = PackedFloat32Array(1, 0)
[sub_resource type="GradientTexture1D" id="Texture_b"]
gradient = SubResource("Gradient_b")
[resource]
shader_parameter/gradient = SubResource("Texture_a")
shader_parameter/edge_gradient = SubResource("Texture_b")
)tres";

TEST(GodotGradient, OneOfSeveralIsChosenByName) {
    for (const char* name :
         {"#Gradient_b", "#Texture_b", "#edge_gradient", "#shader_parameter/edge_gradient"}) {
        EXPECT_THAT(sample(from_file("a.tres", material, name), 0), is_gray(1)) << name;
        EXPECT_THAT(sample(from_file("a.tres", fake::untidy(material), name), 0), is_gray(1)) << name;
    }
    EXPECT_THAT(sample(from_file("a.tres", material, "#gradient"), 0), is_gray(0));
    EXPECT_THAT([] { from_file("a.tres", material); },
                testing::ThrowsMessage<Error>(testing::EndsWith("#gradient, #edge_gradient")));
    EXPECT_THAT([] { from_file("a.tres", material, "#edge"); },
                fails_with("a.tres: it has no gradient called 'edge'; did you mean 'edge_gradient'?"));
}

TEST(GodotGradient, FollowsExternalResources) {
    const auto source = fake::files(
        {{"fx/a.tscn", "[gd_scene format=2]\n[ext_resource path=\"noise.tres\" type=\"Texture\" id=1]\n"
                       "[ext_resource path=\"ramp.tres\" type=\"Texture\" id=2]\n"},
         {"fx/noise.tres", "[gd_resource type=\"NoiseTexture\"]"},
         {"fx/ramp.tres", "[gd_resource type=\"GradientTexture\"]\n[sub_resource type=\"Gradient\" id=1]"},
         {"fx/loop.tres", "[gd_resource]\n[ext_resource path=\"loop.tres\" type=\"Gradient\" id=1]"}},
        "fx");
    EXPECT_THAT(sample(load_gradient("a.tscn", source), 0.5), is_gray(0.5));
    EXPECT_THAT([&] { load_gradient("loop.tres", source); },
                fails_with("fx/loop.tres:2: fx/loop.tres: its resources"));
}

TEST(GodotProject, ResIsTheFolderOfProjectGodot) {
    std::string root = testing::TempDir() + "fragbake-project-XXXXXX";
    ASSERT_NE(mkdtemp(root.data()), nullptr);
    EXPECT_THAT([&] { resolve_godot_path("res://b.tres", root + "/a.tres"); },
                fails_with("cannot find 'res://b.tres'"));
    std::ofstream(root + "/project.godot") << "\n";
    EXPECT_EQ(resolve_godot_path("res://art/b.tres", root + "/fx/deep/a.tres"), root + "/art/b.tres");
    EXPECT_EQ(resolve_godot_path("b.tres", "fx/a.tres"), "fx/b.tres");
    std::filesystem::remove_all(root);
}

} // namespace
} // namespace fragbake
