#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fragbake {

struct Token {
    enum class Kind { name, number, symbol, string, space }; // a comment is space
    Kind kind = Kind::space;
    std::string text;
    int line = 1;
};

// Splits shader text just far enough to rename and replace words; parsing is left to the GLSL compiler.
// Joining the tokens gives the same code on the same lines, without its comments.
std::vector<Token> tokenize(std::string_view text);

std::string join_tokens(const std::vector<Token>& tokens);

// Puts `prefix` before every name that the code declares at its top level, so that it can share a shader
// with other code.
void prefix_globals(std::vector<Token>& tokens, const std::string& prefix);

} // namespace fragbake
