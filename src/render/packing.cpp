#include "render/packing.hpp"

#include "support/error.hpp"

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_rect_pack.h>

#include <cmath>
#include <unordered_map>

namespace fragbake {
namespace {

// The smallest rectangle outside which nothing shows; empty if nothing does.
Rect visible_bounds(const Image& image, bool data) {
    const size_t step = image.format.pixel_bytes();
    const size_t ignored = data || !image.format.has_alpha() ? 0 : step - size_t(image.format.depth);
    int left = image.size.width;
    int top = image.size.height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image.size.height; ++y) {
        const uint8_t* row = image.row(y);
        const auto shows = [&](int x) {
            return std::any_of(row + x * step + ignored, row + (x + 1) * step, std::identity());
        };
        int first = 0;
        while (first < image.size.width && !shows(first))
            ++first;
        if (first == image.size.width)
            continue;
        int end = image.size.width;
        while (end > right && !shows(end - 1))
            --end;
        left = std::min(left, first);
        right = end;
        top = std::min(top, y);
        bottom = y + 1;
    }
    return bottom == 0 ? Rect{} : Rect{left, top, right - left, bottom - top};
}

bool put_back(const std::vector<Image>& results, const std::vector<Frame>& frames,
              const std::vector<Rect>& bounds, const Image& sheet) {
    for (size_t i = 0; i < frames.size(); ++i) {
        if (results[i].size != frames[i].size ||
            (bounds[i].width > 0 && !contains(frames[i].content, bounds[i])))
            return false;
        insert(results[i], frames[i], sheet);
    }
    // Frames that share or overlap a rectangle may no longer agree on its pixels.
    for (size_t i = 0; i < frames.size(); ++i) {
        Frame stored = frames[i];
        stored.size = stored.content.size();
        stored.content = whole(stored.size);
        if (extract(sheet, stored).view() != crop(results[i], frames[i].content).view())
            return false;
    }
    return true;
}

// Places the rectangles in a sheet that is about square, and returns its size.
Size pack(std::vector<stbrp_rect>& rects) {
    double area = 0;
    int width = 1;
    for (const stbrp_rect& rect : rects) {
        area += double(rect.w) * rect.h;
        width = std::max(width, rect.w);
    }
    width = std::max(width, int(std::sqrt(area * 1.1)));
    std::vector<stbrp_node> nodes(width);
    stbrp_context packer;
    stbrp_init_target(&packer, width, largest_side, nodes.data(), width);
    if (stbrp_pack_rects(&packer, rects.data(), int(rects.size())) == 0)
        fail("its frames do not fit a sheet of {} pixels a side", largest_side);
    Size used;
    for (const stbrp_rect& rect : rects)
        used = {std::max(used.width, rect.x + rect.w), std::max(used.height, rect.y + rect.h)};
    return used;
}

PackedSheet pack_anew(const std::vector<Image>& results, const std::vector<Rect>& bounds) {
    constexpr int gap = 2; // keeps a filtering engine from reading a neighbour
    std::vector<Frame> frames;
    std::vector<Image> pieces;
    std::vector<stbrp_rect> rects;
    std::vector<size_t> piece_of;
    std::unordered_map<int, std::unordered_map<std::string_view, size_t>> known; // by width and pixels
    for (size_t i = 0; i < results.size(); ++i) {
        // Engines dislike an empty rectangle, so an empty frame keeps one pixel.
        frames.push_back({results[i].size, bounds[i].width > 0 ? bounds[i] : Rect{0, 0, 1, 1}});
        const Image piece = crop(results[i], frames[i].content);
        const auto [found, is_new] = known[piece.size.width].emplace(piece.view(), pieces.size());
        piece_of.push_back(found->second);
        if (is_new) {
            pieces.push_back(piece);
            rects.push_back({0, piece.size.width + gap, piece.size.height + gap, 0, 0, 0});
        }
    }
    const Size used = pack(rects);
    const Image sheet = blank_image(checked_size(used.width + gap, used.height + gap), results[0].format);
    for (size_t i = 0; i < frames.size(); ++i) {
        frames[i].sheet_x = rects[piece_of[i]].x + gap;
        frames[i].sheet_y = rects[piece_of[i]].y + gap;
        insert(results[i], frames[i], sheet);
    }
    return {sheet, frames};
}

} // namespace

PackedSheet pack_results(const std::vector<Image>& results, const std::vector<Frame>& frames,
                         const Image& background, bool data) {
    std::vector<Rect> bounds(results.size());
    std::ranges::transform(results, bounds.begin(),
                           [data](const Image& image) { return visible_bounds(image, data); });
    return put_back(results, frames, bounds, background) ? PackedSheet{background, frames}
                                                         : pack_anew(results, bounds);
}

} // namespace fragbake
