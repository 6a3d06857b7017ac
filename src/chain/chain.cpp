#include "chain/chain.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

#include <unistd.h>

#include <functional>

namespace fragbake {
namespace {

// Calls `visit` with the position and name of each {name}.
void for_each_placeholder(std::string_view text, const std::function<void(size_t, std::string)>& visit) {
    for (size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
        const size_t close = text.find_first_of("{}", open + 1);
        if (close != std::string_view::npos && text[close] == '}')
            visit(open, std::string(text.substr(open + 1, close - open - 1)));
    }
}

bool could_be_input(const std::string& word) {
    return word == "-" || word.find_first_of("./@") != std::string::npos || access(word.c_str(), F_OK) == 0;
}

} // namespace

PassCall parse_pass_call(const std::vector<std::string>& words) {
    PassCall call{words.at(0)};
    for (size_t i = 1; i < words.size(); ++i) {
        const size_t equals = words[i].find('=');
        if (equals == std::string::npos)
            fail("-p {}: '{}' is not key=value; {}", call.name, words[i],
                 could_be_input(words[i])
                     ? "a pass takes every word up to the next option, so put inputs before it"
                     : "write a parameter without spaces, and give each pass a -p of its own");
        call.settings.emplace_back(words[i].substr(0, equals), Word{words[i].substr(equals + 1)});
    }
    return call;
}

std::vector<std::string> placeholders_in(std::string_view text) {
    std::vector<std::string> names;
    for_each_placeholder(text, [&](size_t, std::string name) { names.push_back(std::move(name)); });
    return names;
}

Word substitute(const Word& word, const Variables& variables) {
    Word result{"", word.base, word.origin};
    size_t copied = 0;
    for_each_placeholder(word.text, [&](size_t at, const std::string& name) {
        const auto found = variables.find(name);
        if (found == variables.end())
            return;
        result.text += word.text.substr(copied, at - copied) + found->second.text;
        copied = at + name.size() + 2;
        const bool whole_path = copied == word.text.size() || name == "path" || word.text[copied] == '/' ||
                                found->second.text.find('/') != std::string::npos;
        if (at == 0 && whole_path)
            result.base = found->second.base;
    });
    result.text += word.text.substr(copied);
    return result;
}

PassCall substitute(const PassCall& call, Variables variables) {
    variables.insert(call.defaults.begin(), call.defaults.end());
    PassCall filled{call.name, call.settings, {}, call.origin};
    for (auto& [key, word] : filled.settings)
        word = substitute(word, variables);
    return filled;
}

} // namespace fragbake
