#include "kernel/kernel_code.hpp"

#include "kernel/tokens.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace fragbake {
namespace {

std::string identifier(std::string_view name) {
    return replace_all(name, "-", "_");
}

// Members get a prefix, because a good name for a parameter may be a GLSL keyword, as `smooth` is.
std::string member_name(std::string_view name) {
    return "fb_" + identifier(name);
}

// The NAME of each `p.NAME`, where `p` is whatever the code calls a `Params`.
std::vector<Token*> member_uses(std::vector<Token>& tokens) {
    const std::vector<Token*> code = code_of(tokens);
    std::set<std::string> holders;
    for (size_t i = 1; i < code.size(); ++i)
        if (code[i - 1]->text == "Params")
            holders.insert(code[i]->text);

    // A helper's `vec2 p` is no `Params`, down to the end of its block, and its `p.x` no parameter.
    std::map<std::string, int> hidden;
    std::vector<Token*> uses;
    int depth = 0;
    for (size_t i = 2; i < code.size(); ++i) {
        const std::string& text = code[i]->text;
        depth += int(text == "{") - int(text == "}");
        if (text == "}")
            std::erase_if(hidden, [&](const auto& name) { return name.second > depth; });
        else if (code[i - 1]->text == "Params")
            hidden.erase(text);
        else if (is_value_type(code[i - 1]->text) && holders.contains(text))
            hidden.emplace(text, std::max(depth, 1));
        else if (code[i - 1]->text == "." && holders.contains(code[i - 2]->text) &&
                 !hidden.contains(code[i - 2]->text))
            uses.push_back(code[i]);
    }
    return uses;
}

bool takes_params_alone(std::vector<Token>& tokens) {
    std::string code;
    for (const Token* token : code_of(tokens))
        if (token->text != "in" && token->text != "const")
            code += token->text;
    return code.find("apply(Params") != std::string::npos;
}

// The `Params` struct and the names of the choices. It holds only the parameters that the code uses.
std::string declare_params(Kernel& kernel, std::vector<Token>& tokens) {
    std::multimap<std::string, Token*> uses;
    for (Token* use : member_uses(tokens))
        uses.emplace(use->text, use);
    const auto rename = [&](const std::string& name) {
        const auto [first, end] = uses.equal_range(name);
        std::for_each(first, end, [&](const auto& use) { use.second->text = member_name(name); });
        return first != end;
    };

    std::string members;
    std::string choices;
    for (const Param& param : kernel.params) {
        const std::string name = identifier(param.name);
        const bool asked_for = param.optional && rename("has_" + name);
        if (info_of(param.type).glsl.empty() || !(rename(name) || asked_for))
            continue;
        kernel.members.push_back(param);
        members += fmt::format("{} {}; ", info_of(param.type).glsl, member_name(name));
        if (param.optional)
            members += fmt::format("bool {}; ", member_name("has_" + name));
        for (size_t i = 0; i < param.choices.size(); ++i)
            choices += fmt::format(" const int {}_{} = {};", name, identifier(param.choices[i]), i);
    }
    // GLSL has no empty struct.
    return fmt::format("struct Params {{ {}int fb_end_; }};{}\n", members, choices);
}

} // namespace

void generate_code(Kernel& kernel, const std::vector<SourceFile>& files) {
    std::string body;
    for (const SourceFile& file : files)
        body.append(file.text).append("\n");
    kernel.prefix = fmt::format("fb{:x}_", hash_of(body));

    std::vector<Token> tokens = tokenize(body);
    std::string head = declare_params(kernel, tokens);
    kernel.reads_pixel = !takes_params_alone(tokens);
    // Only a kernel that declares the need may know where it is; others are run on distinct colours.
    if (kernel.reads != Reach::color)
        head += "#define position fb_position\n#define frame_size fb_frame_size\n";
    tokens = tokenize(head + join_tokens(tokens));
    prefix_globals(tokens, kernel.prefix);

    const std::string code = join_tokens(tokens);
    std::string_view rest = code;
    const auto take_lines = [&](std::string_view like) {
        size_t end = 0;
        for (auto count = std::ranges::count(like, '\n'); count > 0; --count)
            end = rest.find('\n', end) + 1;
        return std::exchange(rest, rest.substr(end)).substr(0, end);
    };
    kernel.code.add(take_lines(head));
    for (const SourceFile& file : files)
        kernel.code.add(take_lines(std::string(file.text) + "\n"), file.name, 1);
}

} // namespace fragbake
