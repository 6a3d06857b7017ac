#include "codec/formats.hpp"

#include "codec/fitting.hpp"
#include "image/indexing.hpp"
#include "support/error.hpp"

#include <gif_lib.h>

#include <array>
#include <bit>

namespace fragbake {
namespace {

constexpr int largest_field = 65535;

// Pixels in GIF's terms: opaque colours, of which one may stand for "transparent".
struct Indexed {
    Image indices;
    std::vector<GifColorType> colors;
    int clear = NO_TRANSPARENT_COLOR;

    // The count of colours is a power of two.
    [[nodiscard]] ColorMapObject map() {
        return {int(colors.size()), std::countr_zero(colors.size()), false, colors.data()};
    }
};

void check_alpha(Color color) {
    if (color.a != 0 && color.a != 255)
        fail("GIF has no partial alpha, and the picture has {}; write PNG or WebP, or add "
             "`--preset hard-alpha`",
             to_hex(color));
}

// From a raster of at most 256 rgba8 colours, which keep their order.
Indexed from_palette(const Raster& raster) {
    const std::span<Color> palette = raster.colors.as<Color>();
    const std::vector<bool> used = used_colors(raster);
    Indexed result;
    std::vector<uint8_t> entries;
    for (size_t i = 0; i < palette.size(); ++i) {
        if (used[i])
            check_alpha(palette[i]);
        if (palette[i].a == 0 && (result.clear == NO_TRANSPARENT_COLOR || (used[i] && !used[result.clear])))
            result.clear = int(i);
        entries.push_back(uint8_t(palette[i].a == 0 ? result.clear : i));
        result.colors.push_back({palette[i].r, palette[i].g, palette[i].b});
    }
    result.colors.resize(std::bit_ceil(std::max<size_t>(2, palette.size())));
    result.indices = renumbered(raster.pixels, entries);
    return result;
}

// Only one colour can be transparent, so all invisible pixels take that of the first.
Image with_one_invisible_color(const Raster& raster) {
    const Image pixels = make_image(raster.size(), rgba8);
    const RowReader reader(raster, rgba8);
    for (int y = 0; y < pixels.size.height; ++y)
        reader.read(y, pixels.row(y));
    std::optional<Color> invisible;
    for (Color& color : pixels.as<Color>())
        if (color.a == 0)
            color = *(invisible = invisible.value_or(color));
    return pixels;
}

// One entry if a single palette serves the whole picture, else one for each frame.
std::vector<Indexed> index_picture(const Picture& picture) {
    const Raster raster = within_depth(picture.raster, Depth::u8, "GIF");
    if (raster.indexed())
        return {from_palette(raster)};
    const Image pixels = with_one_invisible_color(raster);
    if (const std::optional<Raster> all = distinct_colors(pixels, largest_palette))
        return {from_palette(*all)};

    std::vector<Indexed> frames;
    for (int number = 0; number < picture.frame_count(); ++number) {
        std::optional<Raster> frame = distinct_colors(crop(pixels, picture.frame(number)), largest_palette);
        if (!frame)
            fail("GIF holds at most {} colours a frame, and {} has more; reduce them with -p remap, and "
                 "its levels of alpha with `--preset hard-alpha`, or write PNG or WebP",
                 largest_palette, picture.animation ? fmt::format("frame {}", number + 1) : "the picture");
        // Some readers clear a frame to an opaque colour unless it has a transparent one.
        Palette palette = palette_of(frame->colors);
        if (palette.size() < largest_palette)
            palette.push_back({0, 0, 0, 0});
        frames.push_back(from_palette({frame->pixels, image_of(palette, rgba8)}));
    }
    return frames;
}

// Writing to memory can fail in only one way.
void check(int status) {
    if (status == GIF_ERROR)
        throw std::bad_alloc();
}

int append_bytes(GifFileType* file, const GifByteType* bytes, int count) noexcept {
    try {
        static_cast<std::string*>(file->UserData)
            ->append(reinterpret_cast<const char*>(bytes), size_t(count));
        return count;
    } catch (const std::bad_alloc&) {
        return 0;
    }
}

// The file counts repeats after the first play, and plays once if it says nothing.
void write_plays(GifFileType* file, int plays) {
    if (plays == 1)
        return;
    const int repeats = std::clamp(plays - 1, 0, largest_field);
    const std::array<GifByteType, 3> block{1, GifByteType(repeats), GifByteType(repeats >> 8)};
    check(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file, 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(file, block.size(), block.data()));
    check(EGifPutExtensionTrailer(file));
}

void write_frame(GifFileType* file, const Image& indices, const GraphicsControlBlock& control,
                 const ColorMapObject* own_map) {
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
    check(EGifPutImageDesc(file, 0, 0, indices.size.width, indices.size.height, false, own_map));
    check(EGifPutLine(file, indices.row(0), int(indices.size.area())));
}

} // namespace

std::string encode_gif(const Picture& picture, Compression /*compression*/) {
    const Size size = picture.frame_size();
    check_sides(size, largest_field, "GIF");
    std::vector<Indexed> parts = index_picture(picture);

    std::string bytes;
    const auto close = [](GifFileType* done) { EGifCloseFile(done, nullptr); };
    std::unique_ptr<GifFileType, decltype(close)> file(EGifOpen(&bytes, append_bytes, nullptr));
    if (!file)
        throw std::bad_alloc();
    EGifSetGifVersion(file.get(), true);
    const ColorMapObject global_map = parts[0].map();
    check(
        EGifPutScreenDesc(file.get(), size.width, size.height, 8, std::max(parts[0].clear, 0), &global_map));
    if (picture.animation)
        write_plays(file.get(), picture.animation->plays);
    for (int number = 0; number < picture.frame_count(); ++number) {
        const bool own_palette = number > 0 && parts.size() > 1;
        Indexed& part = parts[own_palette ? number : 0];
        const ColorMapObject map = part.map();
        GraphicsControlBlock control{DISPOSAL_UNSPECIFIED, false, 0, part.clear};
        if (picture.animation) {
            control.DisposalMode = DISPOSE_BACKGROUND; // Frames are whole, so none may show through the next.
            control.DelayTime = delay_in_ticks(picture.animation->delays[number], 100, largest_field, "GIF");
        }
        write_frame(file.get(), crop(part.indices, picture.frame(own_palette ? 0 : number)), control,
                    own_palette ? &map : nullptr);
    }
    bytes.reserve(bytes.size() + 1); // Closing writes the last byte, and does not report a failure to.
    file.reset();
    return bytes;
}

} // namespace fragbake
