#include "assets/godot_project.hpp"

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <filesystem>

namespace fragbake {

std::string resolve_godot_path(const std::string& path, const std::string& from_file) {
    namespace fs = std::filesystem;
    constexpr std::string_view project_scheme = "res://";
    if (!lowercase(path).starts_with(project_scheme)) {
        if (path.find("://") != std::string::npos)
            fail("cannot find '{}': only res:// and relative paths are followed", path);
        return resolve(folder_of(from_file), path);
    }
    std::error_code ignored;
    const fs::path here = fs::current_path(ignored);
    for (fs::path folder = (here / from_file).lexically_normal(); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (!is_file(folder / "project.godot"))
            continue;
        const fs::path found = (folder / path.substr(project_scheme.size())).lexically_normal();
        // A relative path stays relative, so that what is recorded of it survives moving the project.
        return from_file.starts_with('/') ? found : found.lexically_proximate(here);
    }
    fail("cannot find '{}': there is no project.godot in this file's folder or above it", path);
}

} // namespace fragbake
