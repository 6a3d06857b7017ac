#pragma once

#include "image/geometry.hpp"

#include <string_view>

namespace fragbake {

// An image file in a form that browsers show.
struct Thumbnail {
    std::string_view media_type = "image/png";
    std::string bytes{};
    Size size{};       // of one frame of the original
    int reduction = 1; // how many of the original's pixels lie along one of its own
    bool first_frame_only = false;
};

// The file itself if it will do, and else a PNG, reduced until it takes about `most_bytes` or fewer.
Thumbnail thumbnail_of(std::string file, size_t most_bytes);

} // namespace fragbake
