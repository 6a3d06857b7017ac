#pragma once

#include "image/frames.hpp"

#include <functional>

namespace fragbake {

// A sheet's metadata: Aseprite or TexturePacker JSON, or Sparrow XML.
struct Atlas {
    std::vector<Frame> frames; // in the file's order; never empty, and all inside the sheet
    // The same file in the same format, for a sheet of that name and size with the frames placed anew.
    // Everything else is kept. Thread-safe.
    std::function<std::string(const std::vector<Frame>& frames, const std::string& image_name, Size sheet)>
        rewrite;
};

// `sheet` is the size of the picture that it is to describe. Errors begin with `path`.
Atlas parse_atlas(std::string_view bytes, const std::string& path, Size sheet);

} // namespace fragbake
