#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fragbake {

struct Token {
    enum class Kind { name, number, symbol, string, space }; // a comment is space
    Kind kind = Kind::space;
    std::string text;
    int line = 1;
    int file = 0;              // the caller's own number for it
    bool in_directive = false; // on a line of the preprocessor
};

// Splits shader text just far enough to rename and replace words; parsing is left to the GLSL compiler.
// Joining the tokens gives the same code on the same lines, without its comments.
std::vector<Token> tokenize(std::string_view text, int file = 0);

std::string join_tokens(std::span<const Token> tokens);

// The tokens that are not space.
std::vector<Token*> code_of(std::span<Token> tokens);

// 1 for an opening bracket of any kind, and -1 for a closing one.
int nesting_of(const Token& token);

// Whether GLSL has a scalar, vector or matrix type of this name.
bool is_value_type(std::string_view name);

// The variables, functions, structs and macros that the code declares at its top level.
std::set<std::string> global_names(const std::vector<Token*>& code);

// Puts `prefix` before every name that the code declares at its top level, so that it can share a shader
// with other code.
void prefix_globals(std::vector<Token>& tokens, const std::string& prefix);

} // namespace fragbake
