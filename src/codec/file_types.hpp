#pragma once

#include "codec/picture.hpp"

#include <span>

namespace fragbake {

enum class Codec { png, gif, webp, oiio };

struct FileType {
    std::string_view name;       // in lower case, which is also OpenImageIO's name for it
    std::string_view extensions; // separated by spaces
    Codec codec = Codec::oiio;
    bool writable = true;
    Depth deepest = Depth::u8;

    [[nodiscard]] bool has_palettes() const {
        return name == "png" || name == "gif" || name == "targa" || name == "bmp";
    }
    [[nodiscard]] bool animates() const { return codec != Codec::oiio; }
};

std::span<const FileType> file_types();

// By the extension of `path`, in any case; null if it is not an image's.
const FileType* file_type_of(std::string_view path);

// By content, since extensions lie.
Picture decode(std::string_view bytes);

// About how many bytes its pixels take once decoded, without decoding them.
size_t decoded_size_guess(std::string_view bytes);

// Reads and decodes; errors name the file.
Picture load_picture(const std::string& path);

} // namespace fragbake
