#pragma once

#include "kernel/tokens.hpp"

// What Godot and WebGL allow, and desktop GLSL does not.
namespace fragbake {

// Renames what GLSL reserves, and variables that would hide a built-in function.
void free_reserved_names(std::vector<Token>& tokens);

// Renames what the code declares at its top level, so that it may define a `PI` of its own.
void free_global_names(std::vector<Token>& tokens);

// The text as it was before those two.
std::string as_written(std::string_view text);

// Starts variables at zero, as WebGL does. Compact shaders rely on it.
void zero_variables(std::vector<Token>& tokens);

// Mesa makes `a-b` a decrement if `b` is a macro, or its argument, that begins with a minus.
void separate_signs(std::vector<Token>& tokens);

} // namespace fragbake
