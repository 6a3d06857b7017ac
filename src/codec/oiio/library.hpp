#pragma once

#include "codec/picture.hpp"

#include <string_view>

namespace fragbake {

// The only door to OpenImageIO. The first call loads the module that holds it. `format` is its name for
// one, such as "targa".

// A file's first image, with alpha and orientation as they are stored.
struct Stored {
    Image pixels{}; // samples other than 8 and 16 bits without sign become floats
    std::vector<std::string> channel_names{};
    bool last_is_alpha = false;
    bool whole_numbers = false; // in any channel
    bool has_more_images = false;
    Rect data_window{};
    Rect display_window{};
};

// More than four channels, or more than two dimensions, are an Error.
Stored read_stored(std::string_view bytes, const std::string& format);

// Stores the values as they are, floats in 16 bits if that holds them all. Marks alpha as straight where the
// format can.
std::string write_stored(const Image& pixels, const std::string& format, const std::string& compression);

std::string oiio_version();

} // namespace fragbake
