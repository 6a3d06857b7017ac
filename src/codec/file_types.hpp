#pragma once

#include "codec/formats.hpp"

#include <span>

namespace fragbake {

struct FileType {
    std::string_view name;       // in lower case
    std::string_view extensions; // separated by spaces
    Decode* decode = nullptr;
    Encode* encode = nullptr; // PNG has a PngEncoder instead
    Depth deepest = Depth::u8;
    bool has_palettes = false;
    bool animates = false;
    bool uses_oiio = false;

    [[nodiscard]] bool is_png() const { return name == "png"; }
    [[nodiscard]] bool writable() const { return is_png() || encode != nullptr; }
};

std::span<const FileType> file_types();
std::vector<std::string> writable_extensions();

// By the extension of `path`, in any case; null if it is not an image's.
const FileType* file_type_of(std::string_view path);

// By content, since extensions lie.
Picture decode(std::string_view bytes);

// About how many bytes its pixels take once decoded, without decoding them.
size_t decoded_size_guess(std::string_view bytes);

// Reads and decodes; errors name the file.
Picture load_picture(const std::string& path);

} // namespace fragbake
