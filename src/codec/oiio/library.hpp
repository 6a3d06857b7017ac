#pragma once

#include "codec/picture.hpp"

#include <string_view>

namespace fragbake {

// The only door to OpenImageIO. Its headers bring their own version of fmt, so library.cpp cannot include
// support/error.hpp, and throws through this.
[[noreturn]] void refuse(const std::string& cause);

// A file's first image, with alpha and orientation as they are stored.
struct Stored {
    Image pixels{}; // samples other than 8 and 16 bits without sign become floats
    std::vector<std::string> channel_names{};
    bool last_is_alpha = false;
    bool whole_numbers = false; // in any channel
    bool has_more_images = false;
    Rect data_window{};
    Rect display_window{};
    std::string icc_profile{};
};

struct ReadOptions {
    bool raw_color = false;  // leaves CMYK as it is
    bool row_by_row = false; // keeps off the paths that read many rows at once
};

// More than four channels, or more than two dimensions, are an Error.
Stored read_stored(std::string_view bytes, const std::string& format, ReadOptions options = {});

struct WriteOptions {
    std::string compression{};
    std::string_view icc_profile{};
    bool half = false; // stores floats in 16 bits
};

// Stores the values as they are, and marks alpha as straight where the format can.
std::string write_stored(const Image& pixels, const std::string& format, const WriteOptions& options);

// Deflate, as `WriteOptions::compression`.
std::string zip_compression(Compression compression);

// Whether half floats hold a float image to within the rounding of a few float operations.
bool fits_half(const Image& pixels);

std::string library_version();

} // namespace fragbake
