#pragma once

#include "assets/gradient.hpp"

namespace fragbake {

bool is_godot_resource(std::string_view path);

// The gradient called `name` that a .tres or .tscn file holds or refers to; with no name, its only one.
// `path` is as seen from the working directory.
Gradient load_godot_gradient(const std::string& path, const std::string& name, const AssetSource& source);

} // namespace fragbake
