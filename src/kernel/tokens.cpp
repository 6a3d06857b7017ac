#include "kernel/tokens.hpp"

#include <algorithm>
#include <set>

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

std::set<std::string> global_names(const std::vector<Token*>& code) {
    std::set<std::string> names;
    int depth = 0;
    int directive_line = 0;
    for (size_t i = 0; i < code.size(); ++i) {
        const Token& token = *code[i];
        if (token.text == "#")
            directive_line = token.line;
        if (token.line == directive_line) {
            if (token.text == "define" && i + 1 < code.size())
                names.insert(code[i + 1]->text);
        } else if (token.kind == Kind::symbol) {
            depth += int(token.text == "{" || token.text == "(" || token.text == "[");
            depth -= int(token.text == "}" || token.text == ")" || token.text == "]");
        } else if (token.kind == Kind::name && depth == 0 && i > 0 && i + 1 < code.size()) {
            const Token& before = *code[i - 1];
            const bool after_type =
                (before.kind == Kind::name && before.line != directive_line && before.text != "const") ||
                before.text == "]" || before.text == ",";
            if (after_type && code[i + 1]->text.find_first_of("(=;,[{") == 0 && token.text != "float")
                names.insert(token.text);
        }
    }
    return names;
}

} // namespace

std::vector<Token> tokenize(std::string_view text) {
    std::vector<Token> tokens;
    for (int line = 1; !text.empty();) {
        const auto [kind, size] = first_token(text);
        const std::string_view part = text.substr(0, size);
        const auto breaks = std::ranges::count(part, '\n');
        const bool comment = kind == Kind::space && part[0] == '/';
        tokens.push_back({kind, comment ? " " + std::string(breaks, '\n') : std::string(part), line});
        line += int(breaks);
        text.remove_prefix(size);
    }
    return tokens;
}

std::string join_tokens(const std::vector<Token>& tokens) {
    std::string text;
    for (const Token& token : tokens)
        text += token.text;
    return text;
}

void prefix_globals(std::vector<Token>& tokens, const std::string& prefix) {
    std::vector<Token*> code;
    for (Token& token : tokens)
        if (token.kind != Kind::space)
            code.push_back(&token);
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
