#include "render/repeats.hpp"

#include "image/numbers.hpp"
#include "image/raster.hpp"

#include <cstring>

namespace fragbake {
namespace {

// Room for `count` pixels, with the rest zero. llvmpipe shades 4x4 pixels at a time, so a single row would
// waste three quarters of its work.
Image block_for(size_t count, Format format) {
    const size_t width = std::min<size_t>((count + 3) / 4, 512);
    Image block = make_image({int(width), int((count + width - 1) / width)}, format);
    std::fill(block.row(0) + count * format.pixel_bytes(), block.row(block.size.height), 0);
    return block;
}

// First, short spans that equal the span before them are left out, which costs next to nothing.
constexpr size_t span_pixels = 16;

struct SpanRun {
    size_t first = 0; // pixel
    size_t fresh = 0; // pixels to shade
    size_t end = 0;   // the pixels from there to here repeat the last span
};

bool repeats_span(const Image& line, size_t at) {
    const size_t bytes = span_pixels * line.format.pixel_bytes();
    const uint8_t* span = line.bytes.get() + at * line.format.pixel_bytes();
    constexpr size_t usual = span_pixels * 4; // A constant size is compared inline.
    return (bytes == usual ? std::memcmp(span, span - usual, usual)
                           : std::memcmp(span, span - bytes, bytes)) == 0;
}

std::vector<SpanRun> find_fresh_spans(const std::vector<Image>& lines, size_t pixels) {
    std::vector<SpanRun> runs;
    for (size_t at = 0; at < pixels; at += span_pixels) {
        const size_t count = std::min(span_pixels, pixels - at);
        const bool repeats =
            at > 0 && count == span_pixels &&
            std::ranges::all_of(lines, [at](const Image& line) { return repeats_span(line, at); });
        if (!repeats && (runs.empty() || runs.back().first + runs.back().fresh < at))
            runs.push_back({at});
        runs.back().fresh += repeats ? 0 : count;
        runs.back().end = at + count;
    }
    return runs;
}

Image gather(const Image& line, const std::vector<SpanRun>& runs, size_t fresh) {
    Image block = block_for(fresh, line.format);
    const size_t step = line.format.pixel_bytes();
    uint8_t* next = block.row(0);
    for (const SpanRun& run : runs)
        next = std::copy_n(line.row(0) + run.first * step, run.fresh * step, next);
    return block;
}

void scatter(const Image& block, const std::vector<SpanRun>& runs, const Image& line) {
    const size_t step = line.format.pixel_bytes();
    const uint8_t* next = block.row(0);
    for (const SpanRun& run : runs) {
        uint8_t* filled = std::copy_n(next, run.fresh * step, line.row(0) + run.first * step);
        next += run.fresh * step;
        // Each copy doubles the stretch that repeats.
        const uint8_t* stop = line.row(0) + run.end * step;
        for (size_t stretch = span_pixels * step; filled < stop; stretch *= 2)
            filled = std::copy_n(filled - stretch, std::min<size_t>(stretch, stop - filled), filled);
    }
}

// Then, for the common pair of an 8-bit colour and a distance, only the distinct pairs are shaded: pixel art
// has few of them. Gives nothing if they turn out to be many.
std::optional<Image> shade_distinct_pairs(const std::vector<Image>& blocks, Format format,
                                          const Shader& shade) {
    constexpr size_t worth_trying = 1024;
    if (blocks.size() != 2 || blocks[0].size.area() < worth_trying || blocks[0].format.pixel_bytes() != 4 ||
        blocks[1].format.pixel_bytes() != 4)
        return std::nullopt;
    const auto [width, height] = blocks[0].size;
    const Image indices = make_image({width, height}, {1, Depth::u16});
    Numbers<uint64_t> numbers;
    for (int y = 0; y < height; ++y) {
        const auto* low = blocks[0].row<uint32_t>(y);
        std::transform(low, low + width, blocks[1].row<uint32_t>(y), indices.row<uint16_t>(y),
                       [&](uint64_t a, uint64_t b) { return numbers.number_of(a | b << 32); });
        if (numbers.keys().size() > std::min<size_t>(worth_trying + size_t(y) * width / 5, UINT16_MAX))
            return std::nullopt;
    }
    const std::vector<uint64_t>& pairs = numbers.keys();
    const std::vector<Image> halves{block_for(pairs.size(), blocks[0].format),
                                    block_for(pairs.size(), blocks[1].format)};
    for (size_t i = 0; i < pairs.size(); ++i)
        for (const size_t half : {0, 1})
            halves[half].row<uint32_t>(0)[i] = uint32_t(pairs[i] >> 32 * half);
    const Image shaded = block_for(pairs.size(), format);
    shade(halves, shaded);
    return flatten({indices, shaded});
}

} // namespace

void shade_without_repeats(const std::vector<Image>& inputs, const Image& output, const Shader& shade) {
    const std::vector<SpanRun> runs = find_fresh_spans(inputs, output.size.area());
    size_t fresh = 0;
    for (const SpanRun& run : runs)
        fresh += run.fresh;
    std::vector<Image> blocks(inputs.size());
    std::ranges::transform(inputs, blocks.begin(),
                           [&](const Image& line) { return gather(line, runs, fresh); });
    std::optional<Image> shaded = shade_distinct_pairs(blocks, output.format, shade);
    if (!shaded)
        shade(blocks, shaded.emplace(block_for(fresh, output.format)));
    scatter(*shaded, runs, output);
}

} // namespace fragbake
