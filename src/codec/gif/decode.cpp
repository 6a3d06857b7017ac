#include "codec/formats.hpp"

#include "support/error.hpp"

#include <gif_lib.h>

#include <algorithm>

namespace fragbake {
namespace {

constexpr GraphicsControlBlock no_control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

// A frame as the file has it: a patch to draw over what came before.
struct Patch {
    Rect place;
    Image indices;
    Palette palette; // padded with black, so that it covers every index in use
    GraphicsControlBlock control;

    [[nodiscard]] bool clears() const { return control.DisposalMode == DISPOSE_BACKGROUND; }
    // Browsers also take 4, which some encoders write for it.
    [[nodiscard]] bool restores() const {
        return control.DisposalMode == DISPOSE_PREVIOUS || control.DisposalMode == 4;
    }
};

struct Gif {
    Size screen;
    std::vector<Patch> patches{};
    int plays = 1;
};

[[noreturn]] void fail_with(int code) {
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
        throw std::bad_alloc();
    const char* cause = code == D_GIF_ERR_READ_FAILED ? nullptr : GifErrorString(code);
    fail("the GIF is {}", cause == nullptr ? "cut short" : fmt::format("damaged ({})", cause));
}

void check(const GifFileType& file, int status) {
    if (status == GIF_ERROR)
        fail_with(file.Error);
}

int take_bytes(GifFileType* file, GifByteType* into, int wanted) {
    auto& rest = *static_cast<std::string_view*>(file->UserData);
    const size_t taken = rest.copy(reinterpret_cast<char*>(into), size_t(wanted));
    rest.remove_prefix(taken);
    return int(taken);
}

void read_extension(GifFileType& file, GraphicsControlBlock& control, int& plays) {
    int code = 0;
    GifByteType* block = nullptr; // a length, then that many bytes
    check(file, DGifGetExtension(&file, &code, &block));
    if (block == nullptr)
        return;
    if (code == GRAPHICS_EXT_FUNC_CODE && block[0] >= 4)
        DGifExtensionToGCB(4, block + 1, &control);
    const std::string_view name(reinterpret_cast<const char*>(block + 1), block[0]);
    const bool loops = code == APPLICATION_EXT_FUNC_CODE && (name == "NETSCAPE2.0" || name == "ANIMEXTS1.0");
    while (block != nullptr) {
        check(file, DGifGetExtensionNext(&file, &block));
        if (loops && block != nullptr && block[0] >= 3 && block[1] == 1) {
            const int repeats = block[2] | block[3] << 8;
            plays = repeats == 0 ? 0 : repeats + 1;
        }
    }
}

Image read_indices(GifFileType& file) {
    const Image indices = make_image(checked_size(file.Image.Width, file.Image.Height), {1, Depth::u8});
    const auto read_rows = [&](int first, int step) {
        for (int y = first; y < indices.size.height; y += step)
            check(file, DGifGetLine(&file, indices.row(y), indices.size.width));
    };
    if (file.Image.Interlace)
        for (const auto& [first, step] : {std::pair{0, 8}, {4, 8}, {2, 4}, {1, 2}})
            read_rows(first, step);
    else
        read_rows(0, 1);
    return indices;
}

Patch read_patch(GifFileType& file, GraphicsControlBlock control) {
    const GifImageDesc& image = file.Image;
    const ColorMapObject* map = image.ColorMap != nullptr ? image.ColorMap : file.SColorMap;
    if (map == nullptr)
        fail("the GIF has a frame without a palette");
    Patch patch{{image.Left, image.Top, image.Width, image.Height}, read_indices(file), {}, control};
    for (const GifColorType& color : std::span(map->Colors, size_t(map->ColorCount)))
        patch.palette.push_back({color.Red, color.Green, color.Blue});
    const int highest =
        std::max<int>(std::ranges::max(patch.indices.as<uint8_t>()), control.TransparentColor);
    patch.palette.resize(std::max(map->ColorCount, highest + 1));
    return patch;
}

Gif read_gif(std::string_view bytes) {
    int error = 0;
    const auto close = [](GifFileType* done) { DGifCloseFile(done, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> file(DGifOpen(&bytes, take_bytes, &error));
    if (!file)
        fail_with(error);

    Gif gif{{file->SWidth, file->SHeight}};
    GraphicsControlBlock control = no_control;
    for (GifRecordType record = UNDEFINED_RECORD_TYPE; record != TERMINATE_RECORD_TYPE;) {
        check(*file, DGifGetRecordType(file.get(), &record));
        if (record == EXTENSION_RECORD_TYPE)
            read_extension(*file, control, gif.plays);
        if (record != IMAGE_DESC_RECORD_TYPE)
            continue;
        check(*file, DGifGetImageDesc(file.get()));
        if (gif.patches.empty()) // Browsers let the first frame, and no other, enlarge the screen.
            gif.screen = {std::max(gif.screen.width, file->Image.Left + file->Image.Width),
                          std::max(gif.screen.height, file->Image.Top + file->Image.Height)};
        checked_size(gif.screen.width, gif.screen.height * int64_t(gif.patches.size() + 1));
        gif.patches.push_back(read_patch(*file, std::exchange(control, no_control)));
    }
    if (gif.patches.empty())
        fail("the GIF has no frames");
    return gif;
}

// The index that stands for "transparent" throughout, or NO_TRANSPARENT_COLOR if none is needed. Nothing if
// the frames cannot share one palette.
std::optional<int> shared_clear_index(const Gif& gif) {
    int clear = NO_TRANSPARENT_COLOR;
    for (const Patch& patch : gif.patches)
        clear = std::max(clear, patch.control.TransparentColor);
    bool bare_screen = true;
    for (const Patch& patch : gif.patches) {
        const int own = patch.control.TransparentColor;
        const bool agrees =
            clear == NO_TRANSPARENT_COLOR
                ? !bare_screen || contains(patch.place, whole(gif.screen))
                : own == clear || (own == NO_TRANSPARENT_COLOR &&
                                   patch.indices.view().find(char(clear)) == std::string_view::npos);
        if (!agrees || patch.palette != gif.patches[0].palette)
            return std::nullopt;
        bare_screen = patch.clears() || (bare_screen && patch.restores());
    }
    return clear;
}

// Draws every frame whole. `draw(patch, index, below)` gives the pixel that an index leaves on the screen.
template <class Pixel, class Draw>
Image compose(const Gif& gif, Pixel clear, Draw draw) {
    const auto [width, height] = gif.screen;
    const Image frames = make_image({width, height * int(gif.patches.size())}, {sizeof(Pixel), Depth::u8});
    std::fill_n(frames.row<Pixel>(0), gif.screen.area(), clear);
    for (int top = 0; const Patch& patch : gif.patches) {
        const Rect area = intersection(patch.place, whole(gif.screen));
        const int next = top + height;
        const bool last = next == frames.size.height;
        if (!last && patch.restores())
            paste(frames, {0, top, width, height}, frames, 0, next);
        for (int y = 0; y < area.height && area.width > 0; ++y) {
            const uint8_t* indices = patch.indices.row(y);
            auto* row = frames.at<Pixel>(area.x, top + area.y + y);
            for (int x = 0; x < area.width; ++x)
                row[x] = draw(patch, indices[x], row[x]);
        }
        if (!last && !patch.restores())
            paste(frames, {0, top, width, height}, frames, 0, next);
        if (!last && patch.clears())
            for (int y = 0; y < area.height && area.width > 0; ++y)
                std::fill_n(frames.at<Pixel>(area.x, next + area.y + y), area.width, clear);
        top = next;
    }
    return frames;
}

Raster compose_indices(const Gif& gif, int clear) {
    Palette palette = gif.patches[0].palette;
    if (clear != NO_TRANSPARENT_COLOR)
        palette[clear].a = 0;
    const auto draw = [clear](const Patch&, uint8_t index, uint8_t below) {
        return index == clear ? below : index;
    };
    return {compose(gif, uint8_t(std::max(clear, 0)), draw), image_of(palette, rgba8)};
}

Raster compose_colors(const Gif& gif) {
    return {compose(gif, Color{0, 0, 0, 0}, [](const Patch& patch, uint8_t index, Color below) {
        const Color color = patch.palette[index];
        if (index != patch.control.TransparentColor)
            return color;
        return below.a == 0 ? Color{color.r, color.g, color.b, 0} : below;
    })};
}

} // namespace

Picture decode_gif(std::string_view bytes) {
    const Gif gif = read_gif(bytes);
    const std::optional<int> clear = shared_clear_index(gif);
    Picture picture{clear ? compose_indices(gif, *clear) : compose_colors(gif)};
    if (gif.patches.size() > 1) {
        picture.animation = Animation{.plays = gif.plays};
        for (const Patch& patch : gif.patches)
            picture.animation->delays.push_back({patch.control.DelayTime, 100});
    }
    return picture;
}

} // namespace fragbake
