#pragma once

#include "kernel/dialects/foreign_shader.hpp"
#include "kernel/dialects/shader_source.hpp"

namespace fragbake {

// 3 or 4. Both versions write .gdshader files, so the code decides where it can.
int godot_version_of(const ShaderSource& source, const AssetSource& assets);

ForeignShader translate_godot(ShaderSource source, int version);

} // namespace fragbake
