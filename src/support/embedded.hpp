#pragma once

#include <map>
#include <string>
#include <string_view>

namespace fragbake {

// The files that the build put into the program, by their path in the source tree.
const std::map<std::string_view, std::string_view>& embedded_files();

// The embedded files directly inside `folder` (which ends in a slash), by name without extension.
inline std::map<std::string, std::string_view> embedded_in(std::string_view folder) {
    std::map<std::string, std::string_view> found;
    for (const auto& [path, text] : embedded_files())
        if (path.starts_with(folder) && path.rfind('/') + 1 == folder.size())
            found.emplace(path.substr(folder.size(), path.rfind('.') - folder.size()), text);
    return found;
}

} // namespace fragbake
