#include "kernel/dialects/repairs.hpp"

#include "support/text.hpp"

#include <set>

namespace fragbake {
namespace {

constexpr std::string_view global_prefix = "fb0_";
constexpr std::string_view reserved_prefix = "fb1_";

std::set<std::string_view> set_of(std::string_view list) {
    const std::vector<std::string_view> names = words(list);
    return {names.begin(), names.end()};
}

bool is_reserved(std::string_view name) {
    static const auto reserved = set_of(
        "active asm attribute buffer cast centroid class coherent common dmat2 dmat3 dmat4 double dvec2 "
        "dvec3 dvec4 enum extern external filter fixed fvec2 fvec3 fvec4 goto half hvec2 hvec3 hvec4 "
        "image1D image2D image3D imageCube inline input interface invariant layout long main namespace "
        "noinline noise1 noise2 noise3 noise4 noperspective output packed partition patch precise public "
        "readonly resource restrict row_major sample sampler1D shared short sizeof static subroutine "
        "superp template this typedef union unsigned using volatile writeonly");
    return reserved.contains(name);
}

bool is_builtin_function(std::string_view name) {
    static const auto functions = set_of(
        "abs acos all any asin atan ceil clamp cos cosh cross degrees determinant distance dot equal exp "
        "exp2 floor fma fract fwidth inverse length log log2 max min mix mod modf normalize not pow "
        "radians reflect refract round sign sin sinh smoothstep sqrt step tan tanh texelFetch texture "
        "textureLod textureSize transpose trunc");
    return functions.contains(name);
}

// `first` is the first name of a declaration of `type`.
void zero_declared(const std::vector<Token*>& code, size_t first, const std::string& type) {
    int depth = 0;
    for (size_t i = first; i + 1 < code.size() && depth >= 0 && code[i]->text != ";"; ++i) {
        if (code[i]->in_directive != code[first]->in_directive || (depth == 0 && code[i]->text == "{"))
            return;
        const bool declared = depth == 0 && (i == first || code[i - 1]->text == ",");
        if (declared && code[i]->kind == Token::Kind::name &&
            (code[i + 1]->text == "," || code[i + 1]->text == ";"))
            code[i]->text += " = " + type + "(0)";
        depth += nesting_of(*code[i]);
    }
}

} // namespace

void free_reserved_names(std::vector<Token>& tokens) {
    const std::vector<Token*> code = code_of(tokens);
    std::set<std::string> variables;
    for (size_t i = 1; i + 1 < code.size(); ++i)
        if ((is_value_type(code[i - 1]->text) || code[i - 1]->text == "sampler2D") &&
            code[i + 1]->text != "(" && is_builtin_function(code[i]->text))
            variables.insert(code[i]->text);
    for (size_t i = 0; i + 1 < code.size(); ++i)
        if (is_reserved(code[i]->text) || (variables.contains(code[i]->text) && code[i + 1]->text != "("))
            code[i]->text.insert(0, reserved_prefix);
}

void free_global_names(std::vector<Token>& tokens) {
    prefix_globals(tokens, std::string(global_prefix));
}

std::string as_written(std::string_view text) {
    return replace_all(replace_all(text, global_prefix, ""), reserved_prefix, "");
}

void zero_variables(std::vector<Token>& tokens) {
    const std::vector<Token*> code = code_of(tokens);
    bool in_struct = false;
    std::string before = ";"; // preprocessor lines may stand between statements, and do not count
    for (size_t i = 0; i < code.size(); ++i) {
        if (code[i]->in_directive)
            continue;
        const std::string& text = code[i]->text;
        in_struct = text == "struct" || (in_struct && text != "}");
        const bool starts_statement = before == ";" || before == "{" || before == "}" ||
                                      (before == "(" && i > 1 && code[i - 2]->text == "for");
        if (starts_statement && !in_struct && is_value_type(text))
            zero_declared(code, i + 1, text);
        before = text;
    }
}

void separate_signs(std::vector<Token>& tokens) {
    for (size_t i = 1; i < tokens.size(); ++i)
        if (tokens[i].kind == Token::Kind::name && (tokens[i - 1].text == "-" || tokens[i - 1].text == "+"))
            tokens[i - 1].text += ' ';
}

} // namespace fragbake
