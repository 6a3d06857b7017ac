#pragma once

#include <string>

namespace fragbake {

// Where `path`, as written in the Godot file `from_file`, lies as seen from the working directory.
// "res://" is the nearest folder, from that file upwards, that holds a project.godot; any other path is
// relative to the file.
std::string resolve_godot_path(const std::string& path, const std::string& from_file);

} // namespace fragbake
