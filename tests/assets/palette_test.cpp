#include "assets/palette.hpp"

#include "assets/fake_files.hpp"

namespace fragbake {
namespace {

using namespace std::string_literals;
using fake::colors;
using fake::fails_with;

Palette from_file(const std::string& name, const std::string& bytes) {
    return load_palette(name, fake::files({{"art/" + name, bytes}}, "art"));
}

// The trailer holds the count and the number of the transparent entry.
std::string act(const std::string& entries, const std::string& trailer) {
    return entries + std::string(768 - entries.size(), '\0') + trailer;
}

TEST(PaletteFile, ColoursMayBeTyped) {
    EXPECT_EQ(load_palette("#000, f80,white,#000", fake::files({})), colors("#000 #f80 #fff #000"));
    EXPECT_THAT([] { load_palette("#000,,#fff", fake::files({})); }, fails_with("'' is not a colour"));
    EXPECT_THAT([] { load_palette("DB32", fake::files({})); }, fails_with("there are no built-in palettes"));
    EXPECT_THAT([] { load_palette("255,128,100", fake::files({})); }, fails_with("'255,128,100' looks like"));
    EXPECT_EQ(load_palette("000,111,222", fake::files({})), colors("#000 #111 #222"));
    EXPECT_THAT([] { load_palette("gone.gpl", fake::files({})); }, fails_with("gone.gpl: no such file"));
}

TEST(PaletteFile, TextFormatsAgreeHoweverUntidy) {
    const std::pair<std::string, std::string> files[] = {
        {"a.gpl", "GIMP Palette\nName: A\nColumns: 2\n# note\n255 136 0 Orange\n  1   2   3 7\n"},
        {"a.PAL", "JASC-PAL\n0100\n2\n255 136 0\n1 2 3\n"},
        {"a.hex", "# note\nFF8800 ; orange\n#010203 // dark\n"},
        {"a.txt", "; note\nFFFF8800\nFF010203\n"},
        {"a.json", "// note\n[\"#F80\", /* dark */ [1, 2, 3]]"},
        {"a.json", R"({"name": "A", "colors": ["ff8800", "010203"]})"},
    };
    for (const auto& [name, text] : files) {
        EXPECT_EQ(from_file(name, text), colors("#f80 #010203")) << name;
        EXPECT_EQ(from_file(name, fake::untidy(text)), colors("#f80 #010203")) << name;
    }
}

TEST(PaletteFile, EachFormatHasItsPlaceForAlpha) {
    EXPECT_EQ(from_file("a.gpl", "GIMP Palette\nChannels: RGBA\n1 2 3 4 Name\n"), colors("#01020304"));
    EXPECT_EQ(from_file("a.hex", "01020304"), colors("#01020304"));
    EXPECT_EQ(from_file("a.txt", "04010203\n#01020304\n010203"), colors("#01020304 #01020304 #010203"));
}

TEST(PaletteFile, RiffSkipsOtherChunksAndFlags) {
    const std::string start = "RIFF\x22\0\0\0PAL note\1\0\0\0x\0data\x0c\0\0\0\0\3"s;
    EXPECT_EQ(from_file("a.pal", start + "\2\0\1\2\3\0\4\5\6\4"s), colors("#010203 #040506"));
    EXPECT_THAT([&] { from_file("a.pal", start + "\xff\xff\1\2\3\0"s); },
                fails_with("art/a.pal: it declares 65535 colours but holds 1"));
}

TEST(PaletteFile, ActHasACountAndATransparentEntry) {
    EXPECT_EQ(from_file("a.act", act("\1\2\3", "")).size(), 256);
    EXPECT_EQ(from_file("a.act", act("\1\2\3\4\5\6", "\0\2\xff\xff"s)), colors("#010203 #040506"));
    EXPECT_EQ(from_file("a.act", act("\1\2\3\4\5\6", "\0\2\0\0"s)), colors("#01020300 #040506"));
    EXPECT_EQ(from_file("a.act", act("\0\0\0\4\5\6"s, "\0\2\0\0"s)), colors("#000 #040506"));
}

TEST(PaletteFile, OneRowIsReadAsItIsAndMoreGiveTheVisibleColours) {
    const std::string pixels = "blue #0000 blue red";
    EXPECT_EQ(from_file("a.png", fake::png(4, pixels)), colors(pixels));
    EXPECT_EQ(from_file("a.png", fake::png(2, pixels)), colors("blue red"));
}

TEST(PaletteFile, ErrorsGiveTheFileAndLine) {
    const std::array<std::string, 3> cases[] = {
        {"a.gpl", "GIMP Palette\n\n1 2 256\n", ":3: '256' is not a whole number"},
        {"a.gpl", "GIMP Palette\n1 2\n", ":2: a colour here takes 3"},
        {"a.gpl", "GIMP Palette\n", ": the palette has no colours"},
        {"a.pal", "JASC-PAL\n0100\n2\n1 2 3\n", ":3: it declares 2 colours but holds 1"},
        {"a.pal", "JASC-PAL\n0100\n4000000000\n", ":3: '4000000000'"},
        {"a.hex", "ff0000\n#ff00zz\n", ":2: '#ff00zz' is not a colour"},
        {"a.json", "[\"red\",\n7\n]", ":2: expected a colour"},
        {"a.json", "[\n[1.0, 0, 0]]", ":2: '1.0' is not a whole number"},
        {"a.json", "[\"red\"\n\n\"blue\"]", ":3: it is not valid JSON"},
        {"a.json", "", ":1: it is not valid JSON"},
        {"a.json", std::string(100000, '['), ":1: it is nested"},
        {"a.act", "short", ": an .act file has 768 or 772 bytes"},
        {"a.aco", "", ": fragbake does not read Photoshop swatches"},
        {"a.xyz", "", ": a palette file is"},
    };
    for (const auto& bad : cases)
        EXPECT_THAT([&] { from_file(bad[0], bad[1]); }, fails_with("art/" + bad[0] + bad[2]));
}

TEST(PaletteFile, WritesWhatOtherProgramsExpect) {
    const Palette palette = colors("#f80 #010203");
    EXPECT_EQ(encode_palette(palette, "out/A.gpl"),
              "GIMP Palette\nName: A\n#\n255 136   0\tff8800\n  1   2   3\t010203\n");
    EXPECT_EQ(encode_palette(palette, "a.pal"), "JASC-PAL\r\n0100\r\n2\r\n255 136 0\r\n1 2 3\r\n");
    EXPECT_EQ(encode_palette(palette, "a.hex"), "ff8800\n010203\n");
    EXPECT_EQ(encode_palette(palette, "a.txt"), "; Paint.NET Palette File\r\nFFFF8800\r\nFF010203\r\n");
    EXPECT_EQ(encode_palette(palette, "a.act"), act("\xff\x88\0\1\2\3"s, "\0\2\xff\xff"s));
}

TEST(PaletteFile, WritingKeepsEverythingOrRefuses) {
    const Palette palette = colors("#f80 #01020304 #f80 #fff0");
    for (const char* name : {"a.gpl", "a.hex", "a.txt", "a.json", "a.png"})
        EXPECT_EQ(from_file(name, encode_palette(palette, name)), palette) << name;
    EXPECT_THAT([&] { encode_palette(palette, "a.pal"); },
                fails_with("a.pal: a .pal file would lose the alpha of #01020304"));
    EXPECT_THROW(encode_palette(palette, "a.act"), Error);
    EXPECT_THROW(encode_palette(Palette(257), "a.act"), Error);
    EXPECT_THROW(encode_palette(Palette(97), "a.txt"), Error);
    EXPECT_THROW(encode_palette(palette, "a.ase"), Error);
}

} // namespace
} // namespace fragbake
