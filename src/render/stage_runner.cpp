#include "render/stage_runner.hpp"

#include "support/error.hpp"
#include "support/parallel.hpp"

#include <cmath>
#include <cstring>

namespace fragbake {
namespace {

// Small enough to stay in cache from upload to read-back.
constexpr size_t pixels_per_draw = size_t{1} << 18;

ProgramText program_of(const Stage& stage) {
    return {stage.fragment.text(), stage.vertex.text()};
}

template <class Work>
void explaining_errors(const Stage& stage, Work work) {
    try {
        work();
    } catch (const ShaderError& error) {
        fail("{}", (error.in_vertex_shader ? stage.vertex : stage.fragment).explain(error.what()));
    }
}

Draw draw_of(const StageJob& job, const Image& output, Rect part) {
    Draw draw{program_of(job.stage), job.uniforms, {}, output, part};
    for (size_t i = 0; i < job.images.size(); ++i)
        draw.inputs.push_back({job.images[i], whole(job.images[i].size), !job.stage.inputs[i].link,
                               job.stage.inputs[i].sampling});
    return draw;
}

// Reads beyond the image are clamped to its edge, so a window is never empty.
Rect window_on(Rect tile, const Window& window, Size size) {
    const auto span = [](int first, int end, double scale, double move, double grow, int side) {
        const double low = std::clamp(std::floor(first * scale + move - grow), 0.0, side - 1.0);
        const double high = std::clamp(std::ceil(end * scale + move + grow), low + 1, double(side));
        return std::pair(int(low), int(high - low));
    };
    const auto [x, width] =
        span(tile.x, tile.right(), window.scale_x, window.move_x, window.grow_x, size.width);
    const auto [y, height] =
        span(tile.y, tile.bottom(), window.scale_y, window.move_y, window.grow_y, size.height);
    return {x, y, width, height};
}

// Halves the tile until it and its windows fit textures.
void draw_tile(Gpu& gpu, const StageJob& job, const Image& output, Rect tile) {
    Draw draw = draw_of(job, output, tile);
    draw.uniforms[tile_slot] = {float(tile.x), float(tile.y), float(job.size.width), float(job.size.height)};
    Size largest = tile.size();
    for (size_t i = 0; i < draw.inputs.size(); ++i) {
        const StageInput& input = job.stage.inputs[i];
        const Size size = job.images[i].size;
        Rect& part = draw.inputs[i].part;
        if (input.link && !input.sampling)
            part = input.link->window ? window_on(tile, *input.link->window, size) : tile;
        if (input.slot != 0)
            draw.uniforms[input.slot] = {float(part.x), float(part.y), float(size.width), float(size.height)};
        largest = {std::max(largest.width, part.width), std::max(largest.height, part.height)};
    }

    const int limit = gpu.largest_texture();
    const bool too_wide = largest.width > limit;
    if (!too_wide && largest.height <= limit &&
        (tile.size().area() <= pixels_per_draw || job.stage.whole_frame))
        return gpu.draw(std::move(draw));
    const bool split_x = too_wide || (largest.height <= limit && tile.width > 4 * tile.height);
    if ((split_x ? tile.width : tile.height) == 1 || job.stage.whole_frame)
        fail("a pass needs {} pixels at once, and this driver holds {} a side", to_string(largest), limit);
    const int half = (split_x ? tile.width : tile.height) / 2;
    draw_tile(gpu, job, output,
              split_x ? Rect{tile.x, tile.y, half, tile.height} : Rect{tile.x, tile.y, tile.width, half});
    draw_tile(gpu, job, output,
              split_x ? Rect{tile.x + half, tile.y, tile.width - half, tile.height}
                      : Rect{tile.x, tile.y + half, tile.width, tile.height - half});
}

// A pointwise stage sees its images as one line of short spans. A span that repeats the one before it in
// every input is not drawn but copied, which spares the driver the empty and flat parts of a sheet.
constexpr size_t span_pixels = 16;

struct SpanRun {
    size_t first = 0; // pixel
    size_t fresh = 0; // pixels to draw
    size_t end = 0;   // the pixels from there to here repeat the last span
};

std::vector<SpanRun> find_fresh_spans(const StageJob& job, size_t first, size_t end) {
    std::vector<std::pair<const uint8_t*, size_t>> lines;
    for (size_t i = 0; i < job.images.size(); ++i)
        if (job.stage.inputs[i].link)
            lines.emplace_back(job.images[i].row(0), job.images[i].format.pixel_bytes());
    std::vector<SpanRun> runs;
    for (size_t at = first; at < end; at += span_pixels) {
        const size_t count = std::min(span_pixels, end - at);
        const bool repeats =
            at > first && std::ranges::all_of(lines, [&](const auto& line) {
                const auto [bytes, step] = line;
                return std::memcmp(bytes + at * step, bytes + (at - span_pixels) * step, count * step) == 0;
            });
        if (!repeats && (runs.empty() || runs.back().first + runs.back().fresh < at))
            runs.push_back({at});
        runs.back().fresh += repeats ? 0 : count;
        runs.back().end = at + count;
    }
    return runs;
}

void draw_spans(Gpu& gpu, const StageJob& job, const Image& output, size_t first, size_t end) {
    const std::vector<SpanRun> runs = find_fresh_spans(job, first, end);
    size_t fresh = 0;
    for (const SpanRun& run : runs)
        fresh += run.fresh;
    // llvmpipe shades blocks of 4x4, so a single row would waste three quarters of its work.
    const size_t width = std::min<size_t>((fresh + 3) / 4, 512);
    const Size packed{int(width), int((fresh + width - 1) / width)};

    const Image drawn = make_image(packed, job.format);
    Draw draw = draw_of(job, drawn, whole(packed));
    for (TextureInput& input : draw.inputs) {
        if (input.constant)
            continue;
        const Image line = std::exchange(input.image, make_image(packed, input.image.format));
        const size_t step = line.format.pixel_bytes();
        uint8_t* next = input.image.row(0);
        for (const SpanRun& run : runs)
            next = std::copy_n(line.row(0) + run.first * step, run.fresh * step, next);
        std::fill(next, input.image.row(packed.height), 0);
        input.part = whole(packed);
    }
    gpu.draw(std::move(draw));

    const size_t step = job.format.pixel_bytes();
    const uint8_t* next = drawn.row(0);
    for (const SpanRun& run : runs) {
        uint8_t* filled = std::copy_n(next, run.fresh * step, output.row(0) + run.first * step);
        next += run.fresh * step;
        // Each copy doubles the stretch that repeats.
        const uint8_t* stop = output.row(0) + run.end * step;
        for (size_t stretch = span_pixels * step; filled < stop; stretch *= 2)
            filled = std::copy_n(filled - stretch, std::min<size_t>(stretch, stop - filled), filled);
    }
}

} // namespace

void compile_stage(Gpu& gpu, const Stage& stage) {
    explaining_errors(stage, [&] { gpu.compile(program_of(stage)); });
}

Image run_stage(Gpu& gpu, const StageJob& job) {
    Image output = make_image(job.size, job.format);
    const size_t pixels = job.size.area();
    explaining_errors(job.stage, [&] {
        if (!job.stage.pointwise)
            return draw_tile(gpu, job, output, whole(job.size));
        parallel_for((pixels + pixels_per_draw - 1) / pixels_per_draw, [&](size_t piece) {
            draw_spans(gpu, job, output, piece * pixels_per_draw,
                       std::min(pixels, (piece + 1) * pixels_per_draw));
        });
    });
    return output;
}

} // namespace fragbake
