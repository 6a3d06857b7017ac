#pragma once

#include "assets/godot_resource.hpp"
#include "assets/gradient.hpp"

namespace fragbake {

// The colours that Godot samples from a section of the type Gradient.
Gradient godot_gradient(const GodotSection& section);

} // namespace fragbake
