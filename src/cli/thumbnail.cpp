#include "cli/thumbnail.hpp"

#include "codec/encoder.hpp"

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
    const Size size = picture.frame_size();
    const RowReader reader(picture.raster, rgba8);
    const Image row = make_image({size.width, 1}, rgba8);
    Image small = make_image(reduced_size(size, factor), rgba8);
    for (int y = 0; y < small.size.height; ++y) {
        const int rows = std::min(factor, size.height - y * factor);
        std::vector<std::array<uint64_t, 4>> sums(small.size.width);
        for (int line = 0; line < rows; ++line) {
            reader.read(y * factor + line, row.row(0));
            for (int x = 0; x < size.width; ++x) {
                const uint8_t* pixel = row.at(x, 0);
                auto& sum = sums[x / factor];
                for (int c = 0; c < 3; ++c)
                    sum[c] += uint64_t{pixel[c]} * pixel[3];
                sum[3] += pixel[3];
            }
        }
        for (int x = 0; x < small.size.width; ++x) {
            uint8_t* pixel = small.at(x, y);
            for (int c = 0; c < 3; ++c)
                pixel[c] = uint8_t(sums[x][c] / std::max<uint64_t>(sums[x][3], 1));
            pixel[3] = uint8_t(sums[x][3] / Size{std::min(factor, size.width - x * factor), rows}.area());
        }
    }
    return small;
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
