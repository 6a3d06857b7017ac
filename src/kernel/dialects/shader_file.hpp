#pragma once

#include "assets/source.hpp"
#include "kernel/kernel.hpp"

namespace fragbake {

// In the order of the choices in kernels/shader.glsl.
enum class Dialect { automatic, godot3, godot4, shadertoy, kernel };

// Before a uniform's name, tells it from an option of the pass.
constexpr std::string_view uniform_prefix = "uniform-";

// A user's shader as a pass. Its parameters are all that the pass takes besides `file` and `dialect`.
Kernel load_shader(const std::string& path, Dialect dialect, const AssetSource& assets);

} // namespace fragbake
