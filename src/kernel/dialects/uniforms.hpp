#pragma once

#include "kernel/dialects/foreign_shader.hpp"
#include "kernel/dialects/shader_source.hpp"

namespace fragbake {

// Makes each `uniform` a parameter of `shader`, and in the code a variable that starts as the given value or
// else as its default, which is left to the compiler. Returns the declarations that both stages then need.
std::string translate_uniforms(ShaderSource& source, ForeignShader& shader);

} // namespace fragbake
