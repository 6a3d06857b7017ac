#pragma once

#include <functional>
#include <string>

namespace fragbake {

// How a loader reaches files. All reading goes through `read`, so that the caller learns what a result
// depends on.
struct AssetSource {
    std::string base; // the folder that the user's paths are relative to
    // Takes a path as seen from the working directory. Its errors do not name the file.
    std::function<std::string(const std::string& path)> read;
};

} // namespace fragbake
