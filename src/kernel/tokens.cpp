#include "kernel/tokens.hpp"

#include <algorithm>

namespace fragbake {
namespace {

using Kind = Token::Kind;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_word(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

size_t through(std::string_view text, std::string_view closer, size_t from) {
    const size_t at = text.find(closer, from);
    return at == std::string_view::npos ? text.size() : at + closer.size();
}

std::pair<Kind, size_t> first_token(std::string_view text) {
    if (text.starts_with("//"))
        return {Kind::space, std::min(text.find('\n'), text.size())};
    if (text.starts_with("/*"))
        return {Kind::space, through(text, "*/", 2)};
    if (const size_t blank = text.find_first_not_of(" \t\r\n\f\v"); blank != 0)
        return {Kind::space, std::min(blank, text.size())};
    if (text[0] == '"')
        return {Kind::string, std::min(through(text, "\"", 1), text.find('\n'))};
    const bool number = is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]));
    if (!number && !is_word(text[0]))
        return {Kind::symbol, 1};
    const auto continues_number = [&](size_t at) {
        const bool exponent = (text[at - 1] == 'e' || text[at - 1] == 'E') && !text.starts_with("0x");
        return text[at] == '.' || (exponent && (text[at] == '+' || text[at] == '-'));
    };
    size_t end = 1;
    while (end < text.size() && (is_word(text[end]) || (number && continues_number(end))))
        ++end;
    return {number ? Kind::number : Kind::name, end};
}

} // namespace

std::vector<Token> tokenize(std::string_view text, int file) {
    std::vector<Token> tokens;
    bool in_directive = false;
    for (int line = 1; !text.empty();) {
        const auto [kind, size] = first_token(text);
        const std::string_view part = text.substr(0, size);
        const auto breaks = std::ranges::count(part, '\n');
        const bool comment = kind == Kind::space && part[0] == '/';
        const bool continued = breaks == 1 && !tokens.empty() && tokens.back().text == "\\";
        in_directive = part == "#" || (in_directive && (breaks == 0 || continued));
        tokens.push_back(
            {kind, comment ? " " + std::string(breaks, '\n') : std::string(part), line, file, in_directive});
        line += int(breaks);
        text.remove_prefix(size);
    }
    return tokens;
}

std::string join_tokens(std::span<const Token> tokens) {
    std::string text;
    for (const Token& token : tokens)
        text += token.text;
    return text;
}

std::vector<Token*> code_of(std::span<Token> tokens) {
    std::vector<Token*> code;
    for (Token& token : tokens)
        if (token.kind != Kind::space)
            code.push_back(&token);
    return code;
}

int nesting_of(const Token& token) {
    const std::string& text = token.text;
    return int(text == "{" || text == "(" || text == "[") - int(text == "}" || text == ")" || text == "]");
}

bool is_value_type(std::string_view name) {
    if (name == "float" || name == "int" || name == "uint" || name == "bool")
        return true;
    const size_t digit = name.find_first_of("234");
    if (digit == std::string_view::npos)
        return false;
    const std::string_view stem = name.substr(0, digit);
    const std::string_view rest = name.substr(digit + 1);
    if (stem == "mat")
        return rest.empty() || rest == "x2" || rest == "x3" || rest == "x4";
    return rest.empty() && (stem == "vec" || stem == "ivec" || stem == "uvec" || stem == "bvec");
}

std::set<std::string> global_names(const std::vector<Token*>& code) {
    std::set<std::string> names;
    int depth = 0;
    for (size_t i = 1; i + 1 < code.size(); ++i) {
        const Token& token = *code[i];
        const Token& before = *code[i - 1];
        if (token.in_directive) {
            if (token.text == "define" && before.text == "#")
                names.insert(code[i + 1]->text);
            continue;
        }
        depth += nesting_of(token);
        const bool after_type =
            (before.kind == Kind::name && !before.in_directive && before.text != "const") ||
            before.text == "]" || before.text == ",";
        if (token.kind == Kind::name && depth == 0 && after_type && !is_value_type(token.text) &&
            code[i + 1]->text.find_first_of("(=;,[{:") == 0)
            names.insert(token.text);
    }
    return names;
}

void prefix_globals(std::vector<Token>& tokens, const std::string& prefix) {
    const std::vector<Token*> code = code_of(tokens);
    const std::set<std::string> names = global_names(code);
    bool in_struct = false;
    for (size_t i = 0; i < code.size(); ++i) {
        Token& token = *code[i];
        in_struct = token.text == "struct" || (in_struct && token.text != "}");
        const bool member = (i > 0 && code[i - 1]->text == ".") ||
                            (in_struct && i + 1 < code.size() && code[i + 1]->text.find_first_of(";,[") == 0);
        if (!member && names.contains(token.text))
            token.text.insert(0, prefix);
    }
}

} // namespace fragbake
