#pragma once

#include "assets/source.hpp"
#include "kernel/glsl_text.hpp"
#include "kernel/tokens.hpp"

namespace fragbake {

// A shader with its includes in place. Translation edits the tokens and leaves every line where it was.
struct ShaderSource {
    std::vector<std::string> files{""}; // by Token::file; the first stands for fragbake's own GLSL
    std::vector<Token> tokens{};
};

// The tokens of one top-level declaration or function, without spaces and preprocessor lines.
using Statement = std::vector<Token*>;

ShaderSource read_source(const std::string& path, const AssetSource& assets);

// Puts kernels/lib/NAME.glsl before the code and NAME-main.glsl after it.
void surround(ShaderSource& source, const std::string& name);

std::vector<Statement> statements_of(ShaderSource& source);

// The name of the function that a statement defines; empty if it is something else.
std::string function_name(const Statement& statement);

void erase(const Statement& tokens);
size_t count_mentions(const ShaderSource& source, std::string_view name);

[[noreturn]] void refuse(const ShaderSource& source, const Token& at, std::string_view cause);

// The text of one stage. `declarations` go before the code.
GlslText stage_text(const ShaderSource& source, std::string_view declarations);

} // namespace fragbake
