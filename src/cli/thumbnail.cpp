#include "cli/thumbnail.hpp"

#include "codec/encoder.hpp"
#include "image/resample.hpp"

#include <cmath>

namespace fragbake {
namespace {

// What a browser can hold many of at once.
constexpr size_t most_shown_pixels = size_t{1} << 22;
constexpr int longest_shown_side = 16384;

// JPEG is left out: a browser may turn it otherwise than fragbake does.
std::string_view browser_type_of(std::string_view file) {
    return file.starts_with("\x89PNG") ? "image/png"
           : file.starts_with("GIF8")  ? "image/gif"
           : file.starts_with("RIFF")  ? "image/webp"
                                       : "";
}

Size reduced_size(Size size, int factor) {
    return {(size.width + factor - 1) / factor, (size.height + factor - 1) / factor};
}

// The first frame, with each square of pixels averaged. Weighting by alpha keeps hidden colour hidden.
Image reduced(const Picture& picture, int factor) {
    const Size small = reduced_size(picture.frame_size(), factor);
    const auto sweep = [factor](int side) {
        return Sweep{Weighting::area, side, double(factor), 0, double(factor)};
    };
    const Image frame =
        flatten({crop(picture.raster.pixels, picture.frame(0)), picture.raster.colors}, rgba8);
    return resample(frame, {{{sweep(small.width), sweep(small.height)}}}, rgba8, true);
}

bool fits(Size size, size_t most_area) {
    return size.area() <= most_area && std::max(size.width, size.height) <= longest_shown_side;
}

} // namespace

Thumbnail thumbnail_of(std::string file, size_t most_bytes) {
    const Picture picture = decode(file);
    const Size size = picture.frame_size();
    if (const auto type = browser_type_of(file);
        !type.empty() && file.size() <= most_bytes && fits(size, most_shown_pixels))
        return {type, std::move(file), size};

    Thumbnail thumbnail{.size = size, .first_frame_only = picture.frame_count() > 1};
    int& factor = thumbnail.reduction;
    // Art seldom packs into less than two bits a pixel, so larger sizes are not worth trying.
    while (!fits(reduced_size(size, factor), std::clamp<size_t>(most_bytes * 4, 1, most_shown_pixels)))
        ++factor;
    for (;;) {
        const Image image = reduced(picture, factor);
        thumbnail.bytes = encode_image(image, *file_type_of(".png"));
        if (thumbnail.bytes.size() <= most_bytes || image.size.area() == 1)
            return thumbnail;
        factor = int(std::ceil(factor * std::sqrt(double(thumbnail.bytes.size()) / double(most_bytes))));
    }
}

} // namespace fragbake
