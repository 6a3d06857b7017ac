#include "render/stage_runner.hpp"

#include "render/repeats.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

#include <cmath>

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

// Fills in which part of each input the tile reads, and returns the largest of those sizes and its own.
Size aim_at(Rect tile, const StageJob& job, Draw& draw) {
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
    return largest;
}

std::array<Rect, 2> halves_of(Rect r, bool side_by_side) {
    if (side_by_side)
        return {
            {{r.x, r.y, r.width / 2, r.height}, {r.x + r.width / 2, r.y, r.width - r.width / 2, r.height}}};
    return {{{r.x, r.y, r.width, r.height / 2}, {r.x, r.y + r.height / 2, r.width, r.height - r.height / 2}}};
}

// `output` holds the `area` of the stage's result. The tile is halved until it and its windows fit textures.
void draw_tile(Gpu& gpu, const StageJob& job, const Image& output, Rect area, Rect tile) {
    Draw draw = draw_of(job, output, {tile.x - area.x, tile.y - area.y, tile.width, tile.height});
    const Size largest = aim_at(tile, job, draw);
    const int limit = gpu.largest_texture();
    const bool too_wide = largest.width > limit;
    if (too_wide || largest.height > limit ||
        (tile.size().area() > pixels_per_draw && !job.stage.whole_frame)) {
        const bool side_by_side = too_wide || (largest.height <= limit && tile.width > 4 * tile.height);
        if ((side_by_side ? tile.width : tile.height) == 1 || job.stage.whole_frame)
            fail("a pass needs {} pixels at once, and this driver holds {} a side", to_string(largest),
                 limit);
        for (const Rect half : halves_of(tile, side_by_side))
            draw_tile(gpu, job, output, area, half);
        return;
    }
    for (const auto& [number, inner] : job.streamed) {
        const Rect part = draw.inputs[number].part;
        draw.inputs[number] = {make_image(part.size(), inner->format), whole(part.size())};
        draw_tile(gpu, *inner, draw.inputs[number].image, part, part);
    }
    gpu.draw(std::move(draw));
}

// A pointwise stage sees its images as one line of pixels, of which this draws `count` from `first` on.
void draw_line(Gpu& gpu, const StageJob& job, const Image& output, size_t first, size_t count) {
    const auto part_of = [&](const Image& image) {
        return Image{{int(count), 1},
                     image.format,
                     Buffer(image.bytes, image.row(0) + first * image.format.pixel_bytes())};
    };
    std::vector<Image> lines;
    for (size_t i = 0; i < job.images.size(); ++i)
        if (job.stage.inputs[i].link)
            lines.push_back(part_of(job.images[i]));
    shade_without_repeats(lines, part_of(output), [&](const std::vector<Image>& blocks, const Image& drawn) {
        Draw draw = draw_of(job, drawn, whole(drawn.size));
        auto block = blocks.begin();
        for (TextureInput& input : draw.inputs)
            if (!input.constant)
                input = {*block++, whole(drawn.size)};
        gpu.draw(std::move(draw));
    });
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
            return draw_tile(gpu, job, output, whole(job.size), whole(job.size));
        parallel_for((pixels + pixels_per_draw - 1) / pixels_per_draw, [&](size_t piece) {
            draw_line(gpu, job, output, piece * pixels_per_draw,
                      std::min(pixels_per_draw, pixels - piece * pixels_per_draw));
        });
    });
    return output;
}

} // namespace fragbake
