#pragma once

#include "kernel/dialects/foreign_shader.hpp"
#include "kernel/dialects/shader_source.hpp"

namespace fragbake {

ForeignShader translate_shadertoy(ShaderSource source);

} // namespace fragbake
