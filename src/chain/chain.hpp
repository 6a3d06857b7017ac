#pragma once

#include <map>
#include <string>
#include <vector>

namespace fragbake {

// Text from a user, with the folder that a path in it is relative to.
struct Word {
    std::string text{};
    std::string base{};
    std::string origin{}; // "file:line"; empty on the command line
};

using Variables = std::map<std::string, Word>;

// One pass as it was written, with its {variables} still in place.
struct PassCall {
    std::string name{};
    std::vector<std::pair<std::string, Word>> settings{};
    Variables defaults{}; // the [vars] of its preset
    std::string origin{};
};

using Chain = std::vector<PassCall>;

constexpr size_t longest_chain = 256;

// From the words after `-p`: NAME key=value ...
PassCall parse_pass_call(const std::vector<std::string>& words);

// The names that `text` has in braces.
std::vector<std::string> placeholders_in(std::string_view text);

// Fills in the `variables` and leaves other braces alone. A value that begins a path brings its own base.
Word substitute(const Word& word, const Variables& variables);

// The call with its own defaults and the overriding `variables` filled in.
PassCall substitute(const PassCall& call, Variables variables);

} // namespace fragbake
