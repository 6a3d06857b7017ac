// libFuzzer's entry to each of our own parsers; FRAGBAKE_FUZZ names the one to run. See tools/fuzz.

#include "assets/atlas.hpp"
#include "assets/gradient.hpp"
#include "assets/lut.hpp"
#include "assets/palette.hpp"
#include "assets/swap_map.hpp"
#include "chain/preset.hpp"
#include "codec/encoder.hpp"
#include "codec/png/chunks.hpp"
#include "codec/tiff/library.hpp"
#include "kernel/dialects/shader_file.hpp"
#include "kernel/value.hpp"
#include "render/layout.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <cstdlib>

namespace fragbake {
namespace {

// Every path holds the input, so that a file that includes another includes itself.
AssetSource serving(const std::string& bytes) {
    return {"", [&bytes](const std::string&) { return bytes; }};
}

// A refusal is a right answer; only a crash, a hang or another kind of exception is a finding.
template <class Work>
void allowing_errors(Work work) {
    try {
        work();
    } catch (const Error&) {
    }
}

// Mutations would never get past the checksums, so they are made right again.
std::string with_valid_checksums(std::string_view file) {
    std::string mended(png_signature);
    for (file.remove_prefix(std::min(file.size(), mended.size())); file.size() >= 12;) {
        const size_t length = std::min<size_t>(number_at(file, 0), file.size() - 12);
        append_chunk(mended, file.substr(4, 4), file.substr(8, length));
        file.remove_prefix(length + 12);
    }
    return mended;
}

void fuzz_png(const std::string& bytes) {
    allowing_errors([&] { read_chunks(bytes); });
    const std::string file = with_valid_checksums(bytes);
    constexpr size_t largest = size_t{1} << 20;
    if (decoded_size_guess(file) > largest)
        return;
    const Picture picture = decode_png(file);
    const std::string again =
        Encoder(picture, {}, {}).encode({picture.raster, picture.animation}, *file_type_of(".png"));
    const Format deep{4, Depth::u16};
    if (flatten(decode_png(again).raster, deep).view() != flatten(picture.raster, deep).view())
        std::abort();
}

void fuzz_tiff(const std::string& bytes) {
    // A header alone can declare gigabytes, which are never touched but count against the fuzzer's limit.
    constexpr size_t largest = size_t{1} << 20;
    const Tiff tiff(bytes);
    const auto area = [&](uint32_t width, uint32_t height) {
        return size_t{tiff.tag<uint32_t>(width, 0)} * tiff.tag<uint32_t>(height, 0);
    };
    if (std::max(area(TIFFTAG_IMAGEWIDTH, TIFFTAG_IMAGELENGTH),
                 area(TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH)) <= largest)
        encode_tiff(decode_tiff(bytes), Compression::fast);
}

void fuzz_assets(const std::string& bytes) {
    for (const char* name : {"a.ggr", "a.tres", "a.tres#gradient"})
        allowing_errors([&] { load_gradient(name, serving(bytes)); });
    for (const char* name : {"a.gpl", "a.pal", "a.hex", "a.txt", "a.act", "a.json"})
        allowing_errors([&] { load_palette(name, serving(bytes)); });
    allowing_errors([&] { load_swap_map("a.json", serving(bytes)); });
    load_lut("a.cube", serving(bytes));
}

void fuzz_atlas(const std::string& bytes) {
    const Atlas atlas = parse_atlas(bytes, "a.json", {48, 31});
    atlas.rewrite(std::vector(atlas.frames.size(), frame_at({0, 0, 1, 1})), "a.png", {1, 1});
}

void fuzz_shader(const std::string& bytes) {
    for (const Dialect dialect :
         {Dialect::automatic, Dialect::godot3, Dialect::godot4, Dialect::shadertoy, Dialect::kernel})
        allowing_errors([&] { load_shader("a.glsl", dialect, serving(bytes)); });
}

void fuzz_values(const std::string& bytes) {
    // Most values are wrong for most types, and errors are slow, so each input gives only one line.
    if (const std::vector<Line> all = lines(bytes); !all.empty()) {
        const Line& line = all[bytes.size() % all.size()];
        for (const ParamTypeInfo& type : param_types())
            if (!type.spelling.empty() && type.type != ParamType::image && type.type != ParamType::channel)
                allowing_errors([&] {
                    parse_value({.type = type.type, .choices = {"a"}}, std::string(line.text), serving(""));
                });
        allowing_errors([&] { parse_grid(line.text); });
    }
    for (const PassCall& call : parse_preset(bytes, "a.toml").chain)
        substitute(call, {});
}

} // namespace
} // namespace fragbake

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace fragbake;
    static const std::map<std::string, void (*)(const std::string&)> targets{
        {"png", fuzz_png},     {"tiff", fuzz_tiff},     {"assets", fuzz_assets},
        {"atlas", fuzz_atlas}, {"shader", fuzz_shader}, {"values", fuzz_values}};
    static const auto target = targets.at(std::getenv("FRAGBAKE_FUZZ")); // NOLINT(concurrency-mt-unsafe)
    allowing_errors([&] { target({data, size}); });
    return 0;
}
