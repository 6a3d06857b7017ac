#include "kernel/dialects/uniforms.hpp"

#include "kernel/dialects/repairs.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace fragbake {
namespace {

constexpr int most_slots = 2048;
constexpr size_t most_samplers = 30;
constexpr double largest_exact = 1 << 24; // integers reach the shader as floats

// [global|instance] uniform [PRECISION] TYPE[[N]] NAME[[N]] [: HINT[(...)], ...] [= DEFAULT];
struct Declaration {
    Statement all{};
    std::string type{};
    Token* name = nullptr;
    int elements = 0;
    std::map<std::string, std::string> hints{}; // with what each has in brackets
    Statement fallback{};                       // from the "=" on, without the ";"

    [[nodiscard]] bool is_color() const {
        return hints.contains("source_color") || hints.contains("hint_color");
    }
};

std::string text_of(std::span<Token* const> tokens) {
    std::string text;
    for (const Token* token : tokens)
        text += token->text;
    return text;
}

// What a constant or macro is set to; empty if there is none of that name.
std::string definition_of(ShaderSource& source, const std::string& name) {
    const std::vector<Token*> code = code_of(source.tokens);
    for (size_t i = 2; i + 2 < code.size(); ++i) {
        const bool macro = code[i - 1]->text == "define";
        if (code[i]->text != name || !(macro || code[i + 1]->text == "="))
            continue;
        const auto first = code.begin() + std::ptrdiff_t(macro ? i + 1 : i + 2);
        return text_of({first, std::find_if(first, code.end(), [&](const Token* token) {
                            return macro ? token->line != code[i]->line : token->text == ";";
                        })});
    }
    return "";
}

// Sums and products of numbers, constants and macros: enough for the sizes and ranges that people write.
std::optional<double> number_in(ShaderSource& source, const std::string& text, int depth = 0) {
    if (const auto number = to_number(text.substr(0, text.find_last_not_of("fu") + 1)))
        return number;
    if (text.empty() || depth == 8)
        return std::nullopt;
    const size_t mark = text.find(text.find('+') != std::string::npos ? '+' : '*');
    if (mark == std::string::npos)
        return number_in(source, definition_of(source, text), depth + 1);
    const auto left = number_in(source, text.substr(0, mark), depth + 1);
    const auto right = number_in(source, text.substr(mark + 1), depth + 1);
    if (!left || !right)
        return std::nullopt;
    return text[mark] == '+' ? *left + *right : *left * *right;
}

struct DeclarationReader {
    ShaderSource& source;
    Declaration read;
    size_t at = 0;

    Token& next() { return *read.all[std::min(at, read.all.size() - 1)]; }
    bool skip(std::string_view text) { return at < read.all.size() && next().text == text && ++at != 0; }

    Token& take_name() {
        if (at == read.all.size() || next().kind != Token::Kind::name)
            refuse(source, next(), fmt::format("expected a name in this uniform, not '{}'", next().text));
        return *read.all[at++];
    }

    // What stands before the bracket that closes the one just skipped.
    std::string take_enclosed() {
        const size_t first = at;
        for (int depth = 1; at < read.all.size() && depth > 0; ++at)
            depth += nesting_of(next());
        return at > first ? text_of(std::span(read.all).subspan(first, at - first - 1)) : "";
    }

    void take_array_size() {
        if (!skip("["))
            return;
        const double size = number_in(source, take_enclosed()).value_or(0);
        if (size < 1 || size > most_slots)
            refuse(
                source, next(),
                fmt::format("an array's size must be a number from 1 to {}, or a constant that is set to one",
                            most_slots));
        read.elements = int(size);
    }

    Declaration parse() {
        if (read.all.back()->text != ";" || read.all.back()->file != read.all.front()->file)
            refuse(source, next(), "expected ';' after this uniform");
        while (skip("global") || skip("instance") || skip("uniform") || skip("lowp") || skip("mediump") ||
               skip("highp")) {
        }
        read.type = take_name().text;
        take_array_size();
        read.name = &take_name();
        take_array_size();
        for (bool more = skip(":"); more; more = skip(",")) {
            std::string& arguments = read.hints[as_written(take_name().text)];
            arguments = skip("(") ? take_enclosed() : "";
        }
        if (next().text == "=")
            read.fallback.assign(read.all.begin() + std::ptrdiff_t(at), read.all.end() - 1);
        if (read.fallback.empty() && next().text != ";")
            refuse(source, *read.name, "expected ';' after this uniform");
        return read;
    }
};

Sampler sampler_of(const ShaderSource& source, const Declaration& declared) {
    using enum Sampler::Content;
    static const std::map<std::string, Sampler::Content> contents{
        {"fb_image", image},           {"hint_screen_texture", screen},
        {"hint_black", black},         {"hint_black_albedo", black},
        {"hint_default_black", black}, {"hint_default_transparent", transparent},
        {"hint_normal", flat_normal},
    };
    Sampler sampler;
    for (const auto& [hint, arguments] : declared.hints) {
        if (hint == "hint_depth_texture" || hint == "hint_normal_roughness_texture")
            refuse(source, *declared.name, hint + " needs a scene, which an image does not have");
        if (const auto found = contents.find(hint); found != contents.end())
            sampler.content = found->second;
        if (hint.starts_with("filter_"))
            sampler.linear = hint.starts_with("filter_linear");
        if (hint.starts_with("repeat_"))
            sampler.repeat = hint == "repeat_enable";
        sampler.mipmaps |= hint.find("_mipmap") != std::string::npos;
    }
    if (sampler.content != image && sampler.content != screen)
        sampler.param = as_written(declared.name->text);
    return sampler;
}

Param param_of(ShaderSource& source, const Declaration& declared, int rows, int columns) {
    const char scalar = declared.type[0];
    Param param{.name = as_written(declared.name->text), .type = ParamType::numbers, .optional = true};
    param.shape = {rows * columns, declared.elements, scalar == 'i' || scalar == 'u' || scalar == 'b',
                   declared.is_color()};
    if (rows == 1 && declared.elements == 0)
        param.type = scalar == 'f'   ? ParamType::number
                     : scalar == 'b' ? ParamType::toggle
                                     : ParamType::integer;
    param.declared_type = declared.is_color() && rows > 2 ? "color" : declared.type;
    param.declared_type += declared.elements > 0 ? fmt::format("[{}]", declared.elements) : "";
    if (!declared.fallback.empty())
        param.declared_default = as_written(text_of(std::span(declared.fallback).subspan(1)));
    if (declared.hints.contains("hint_enum"))
        param.help = "Counted from 0: " + declared.hints.at("hint_enum");

    if (scalar == 'i' || scalar == 'u')
        param.range = {scalar == 'u' ? 0 : -largest_exact, largest_exact};
    const auto range = declared.hints.find("hint_range");
    const auto bounds =
        range == declared.hints.end() ? std::vector<std::string_view>() : split(range->second, ',');
    const auto least = bounds.size() < 2 ? std::nullopt : number_in(source, std::string(bounds[0]));
    const auto most = bounds.size() < 2 ? std::nullopt : number_in(source, std::string(bounds[1]));
    if (least && most) {
        // Godot only sizes a slider by the range, so a default may well lie outside it.
        const double fallback = to_number(param.declared_default).value_or(*least);
        param.range = {std::min({*least, *most, fallback}), std::max({*least, *most, fallback})};
    }
    return param;
}

void rewrite(const Declaration& declared, const Uniform& uniform, int columns) {
    int slot = uniform.slot;
    std::vector<std::string> elements(size_t(std::max(1, declared.elements)));
    for (std::string& element : elements) {
        std::vector<std::string> parts(size_t(columns),
                                       columns > 1 ? fmt::format("vec{}", uniform.rows) : "");
        for (std::string& part : parts)
            part += fmt::format("(fb_u[{}])", ++slot);
        element = fmt::format("{}({})", declared.type, join(parts, ", "));
    }
    const bool array = declared.elements > 0;
    const std::string type = declared.type + (array ? fmt::format("[{}]", declared.elements) : "");
    const std::string given = array ? fmt::format("{}({})", type, join(elements, ", ")) : elements[0];
    const std::string start = fmt::format("{} {} = ", type, declared.name->text);
    const std::string choice = fmt::format("{}fb_u[{}].x > 0.0 ? {} : ", start, uniform.slot, given);

    const Statement& fallback = declared.fallback;
    erase({declared.all.begin(), declared.all.end() - std::ptrdiff_t(std::max<size_t>(fallback.size(), 1))});
    if (fallback.empty()) {
        const char* implied = type == "vec4" && declared.is_color() ? "0, 0, 0, 1" : "0"; // as in Godot
        declared.name->text = array ? start + given : fmt::format("{}{}({})", choice, type, implied);
    } else if (fallback.size() > 2 && fallback[1]->text == "{") {
        declared.name->text = choice + type;
        fallback[1]->text = "(";
        fallback.back()->text = ")";
    } else {
        declared.name->text = choice;
    }
}

struct Translator {
    ShaderSource& source;
    ForeignShader& shader;
    std::string samplers{};
    std::map<std::string, Uniform> known{}; // the branches of an #if may each declare one name

    void add_sampler(const Declaration& declared) {
        if (declared.elements > 0)
            refuse(source, *declared.name, "arrays of samplers are not supported");
        if (known.emplace(declared.name->text, Uniform{}).second) {
            if (shader.samplers.size() == most_samplers)
                refuse(source, *declared.name,
                       fmt::format("a shader may have at most {} samplers", most_samplers));
            samplers += fmt::format("uniform sampler2D fb_unit{0};\n#define {1} fb_unit{0}\n",
                                    shader.samplers.size(), declared.name->text);
            shader.samplers.push_back(sampler_of(source, declared));
            if (const std::string& name = shader.samplers.back().param; !name.empty())
                shader.params.push_back({.name = name, .type = ParamType::texture, .optional = true});
        }
        erase(declared.all);
    }

    void add_numbers(const Declaration& declared) {
        if (!is_value_type(declared.type))
            refuse(source, *declared.name,
                   fmt::format("uniforms of type {} are not supported", as_written(declared.type)));
        const auto side = [](char digit) { return digit >= '2' && digit <= '4' ? digit - '0' : 1; };
        const int rows = side(declared.type.back());
        const int columns = declared.type.starts_with("mat") ? side(declared.type[3]) : 1;
        const Param param = param_of(source, declared, rows, columns);
        const auto [entry, fresh] =
            known.emplace(declared.name->text, Uniform{param.name, shader.slots, rows});
        shader.slots =
            std::max(shader.slots, entry->second.slot + 1 + columns * std::max(1, declared.elements));
        if (shader.slots > most_slots)
            refuse(source, *declared.name, fmt::format("the uniforms hold more than {} vectors", most_slots));
        if (fresh) {
            shader.uniforms.push_back(entry->second);
            shader.params.push_back(param);
        }
        rewrite(declared, entry->second, columns);
    }
};

} // namespace

std::string translate_uniforms(ShaderSource& source, ForeignShader& shader) {
    Translator translator{source, shader};
    for (const Statement& statement : statements_of(source)) {
        const bool scoped = statement[0]->text == "global" || statement[0]->text == "instance";
        if (statement.size() < 2 || statement[scoped ? 1 : 0]->text != "uniform")
            continue;
        const Declaration declared = DeclarationReader{source, {statement}}.parse();
        if (declared.name->file == 0 && count_mentions(source, declared.name->text) == 1)
            erase(statement); // a built-in that the shader does not use
        else if (declared.type == "sampler2D")
            translator.add_sampler(declared);
        else
            translator.add_numbers(declared);
    }
    return fmt::format("uniform vec4 fb_u[{}];\n{}", shader.slots, translator.samplers);
}

} // namespace fragbake
