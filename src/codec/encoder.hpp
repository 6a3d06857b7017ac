#pragma once

#include "codec/file_types.hpp"
#include "codec/png/png.hpp"

namespace fragbake {

enum class ColorType { keep, rgba, indexed, smallest };

struct EncodeOptions {
    ColorType color_type = ColorType::keep;
    Compression compression = Compression::normal;
};

// The palette that a result asks for, should it be written indexed.
struct TargetPalette {
    Palette colors{};
    std::optional<int> transparent{}; // the entry for alpha 0; without it, one is added
};

// What a chain made of a picture.
struct Baked {
    Raster raster{};
    std::optional<Animation> animation{};
    bool data = false; // channels that are not colours
    std::optional<TargetPalette> palette{};
};

// Writes the results of one source picture: chooses the colour type, and carries over what the source
// said about itself. Thread-safe.
class Encoder {
public:
    // `table` is the source's pixels in the indexed form that recoloured results share, if there is one.
    Encoder(const Picture& source, const Raster& table, EncodeOptions options)
        : source_(source), table_(table), options_(options), png_(source, table, options.compression) {}

    std::string encode(const Baked& baked, const FileType& type);

private:
    [[nodiscard]] Format format_for(const Baked& baked) const;
    std::optional<Raster> palette_form(const Baked& baked);
    std::optional<Raster> index(const Raster& table, const Palette& colors, const Palette& first_entries);

    const Picture& source_;
    Raster table_;
    EncodeOptions options_;
    PngEncoder png_;
    Memo<std::vector<uint8_t>, Image> shared_indices_{8};
};

// A picture that has no source.
std::string encode_image(const Image& image, const FileType& type);

} // namespace fragbake
