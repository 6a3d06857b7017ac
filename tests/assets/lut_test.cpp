#include "assets/lut.hpp"

#include "assets/fake_files.hpp"

namespace fragbake {
namespace {

using fake::fails_with;

constexpr const char* corners = "0 0 0\n1 0 0\n0 .75 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n+1 1 1e0\n";

Lut from_file(const std::string& name, const std::string& bytes) {
    return load_lut(name, fake::files({{name, bytes}}));
}

TEST(LutFile, ACubeKeepsItsOrderAndDomain) {
    const std::string text = "TITLE \"A # 1\"\n# note\nLUT_3D_SIZE 2\nDOMAIN_MIN -1 0 0\nDOMAIN_MAX 1 2 3\n";
    for (const std::string& bytes : {text + corners, fake::untidy(text + corners)}) {
        const Lut lut = from_file("a.CUBE", bytes);
        EXPECT_EQ(lut.curves.size, 0);
        EXPECT_EQ(lut.cube.size, 2);
        EXPECT_EQ(lut.cube.entries.at(2), (Vec4{0, 0.75, 0, 1}));
        EXPECT_EQ(lut.cube.least, (Vec4{-1, 0, 0, 0}));
        EXPECT_EQ(lut.cube.most, (Vec4{1, 2, 3, 1}));
    }
}

TEST(LutFile, CurvesComeBeforeTheCubeAndEachHasItsRange) {
    const Lut lut = from_file("a.cube", std::string("LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\nLUT_1D_SIZE 2\n"
                                                    "LUT_1D_INPUT_RANGE -1 2\n0 0 0\n4 3 2\n") +
                                            corners);
    EXPECT_EQ(lut.curves.entries, (std::vector<Vec4>{{0, 0, 0, 1}, {4, 3, 2, 1}}));
    EXPECT_EQ(lut.curves.least, (Vec4{-1, -1, -1, 0}));
    EXPECT_EQ(lut.cube.entries.size(), 8);
    EXPECT_EQ(lut.cube.most, (Vec4{4, 4, 4, 1}));
}

TEST(LutFile, ALoneTableTakesTheOnlyRange) {
    EXPECT_EQ(
        from_file("a.cube", std::string("LUT_3D_SIZE 2\nLUT_1D_INPUT_RANGE 0 3\n") + corners).cube.most[0],
        3);
    const Lut lut = from_file("a.cube", "LUT_1D_SIZE 2\nDOMAIN_MAX 3 3 3\n0 0 0\n1 1 1\n");
    EXPECT_EQ(lut.curves.most[0], 3);
    EXPECT_EQ(lut.cube.size, 0);
}

TEST(LutFile, AHaldImageListsTheCubeInReadingOrder) {
    std::string pixels;
    for (int i = 0; i < 64; ++i)
        pixels += fmt::format("#{:x}{:x}{:x} ", i % 4 * 5, i / 4 % 4 * 5, i / 16 * 5);
    const Lut lut = from_file("a.png", fake::png(8, pixels));
    EXPECT_EQ(lut.cube.size, 4);
    EXPECT_THAT(lut.cube.entries.at(3 + 4 * 1 + 16 * 2),
                testing::Pointwise(testing::FloatEq(), Vec4{1, 1 / 3.0, 2 / 3.0, 1}));
    EXPECT_THAT([&] { from_file("a.png", fake::png(32, pixels)); },
                fails_with("a.png: it is 32x2, but a LUT image"));
}

TEST(LutFile, TilesAreToldFromAHaldImageOfTheSameSize) {
    for (const int across : {2, 4}) {
        std::string pixels;
        for (int y = 0; y < 16 / across; ++y)
            for (int x = 0; x < 4 * across; ++x)
                pixels += fmt::format("#{:x}{:x}{:x} ", x % 4 * 5, y % 4 * 5, (y / 4 * across + x / 4) * 5);
        EXPECT_THAT(from_file("a.png", fake::png(4 * across, pixels)).cube.entries.at(3 + 4 * 2 + 16 * 1),
                    testing::Pointwise(testing::FloatEq(), Vec4{1, 2 / 3.0, 1 / 3.0, 1}));
    }
}

TEST(LutFile, ErrorsGiveTheLine) {
    const std::array<std::string, 2> cases[] = {
        {"\nLUT_3D_SIZE 256\n0 0 0\n", ":2: its size calls for 16777216 rows, but it holds 1"},
        {"LUT_3D_SIZE 100000\n", ":1: '100000' is not a whole number from 2 to 256"},
        {"LUT_1D_SIZE 2\n0 0\n", ":2: expected 3 numbers, not 2"},
        {"LUT_1D_SIZE 2\n0 0,5 0\n", ":2: '0,5' is not a number"},
        {"LUT_1D_SIZE 2\n0 nan 0\n", ":2: 'nan' is not a number"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1\n", ":2: the input range must rise"},
        {"LUT3D_SIZE 2\n", ":1: 'LUT3D_SIZE' is not a number or a keyword; did you mean"},
        {"0 0 0\n", ": it has no LUT_3D_SIZE"},
    };
    for (const auto& bad : cases)
        EXPECT_THAT([&] { from_file("a.cube", bad[0]); }, fails_with("a.cube" + bad[1]));
    EXPECT_THAT([] { from_file("a.3dl", ""); }, fails_with("a.3dl: fragbake does not read Autodesk LUTs"));
}

} // namespace
} // namespace fragbake
