#include "kernel/kernel.hpp"

#include "kernel/kernel_code.hpp"
#include "kernel/value.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace fragbake {
namespace {

constexpr size_t most_params = 64;

// Removes and returns the text before any of the `ends`.
std::string_view take(std::string_view& text, std::string_view ends = " \t") {
    const std::string_view word = text.substr(0, text.find_first_of(ends));
    text = trim(text.substr(word.size()));
    return word;
}

size_t one_of(std::string_view word, const std::vector<std::string>& known, std::string_view what) {
    const auto found = std::ranges::find(known, lowercase(word));
    if (found == known.end())
        fail("unknown {} '{}'{}", what, word, suggestion(word, known));
    return size_t(found - known.begin());
}

void check_name(std::string_view name) {
    const bool plain =
        lowercase(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
    if (name.empty() || !plain || name.find_first_of("0123456789-_") == 0)
        fail("'{}' is not a name: start with a letter, and use letters, digits, '-' and '_'", name);
}

// TYPE NAME[?] [= DEFAULT] [[LEAST, MOST]] ["HELP"]
Param parse_param(std::string_view text, bool is_input) {
    std::vector<std::string> type_names;
    for (const ParamTypeInfo& info : param_types())
        if (is_input || !info.spelling.empty())
            type_names.emplace_back(info.name);
    Param param{.type = param_types()[one_of(take(text), type_names, "type")].type, .is_input = is_input};
    param.name = take(text, " \t=?[\"");
    check_name(param.name);
    const auto skip = [&](char mark) {
        return text.starts_with(mark) && (text = trim(text.substr(1)), true);
    };
    param.optional = skip('?');
    if (skip('='))
        param.fallback = trim(take(text, "[\""));
    if (skip('[')) {
        const auto bounds = split(take(text, "]"), ',');
        if (bounds.size() != 2 || !skip(']'))
            fail("a range is written [least, most]");
        param.range = {parse_number(bounds[0]), parse_number(bounds[1])};
    }
    if (!text.empty() && (text.size() < 2 || !text.starts_with('"') || !text.ends_with('"')))
        fail("expected help in double quotes, not '{}'", text);
    param.help = text.empty() ? "" : text.substr(1, text.size() - 2);

    if (param.type == ParamType::choice) {
        const std::string listed = param.fallback.value_or("");
        for (const std::string_view choice : split(listed, '|')) {
            check_name(choice);
            param.choices.push_back(lowercase(choice));
        }
        param.fallback = param.choices[0];
    }
    if (param.fallback && !reads_files(param.type))
        parse_value(param, *param.fallback, {});
    return param;
}

void add_param(Kernel& kernel, Param param) {
    if (find_param(kernel.params, param.name) != nullptr)
        fail("the parameter name '{}' is taken", param.name);
    if (kernel.params.size() == most_params)
        fail("a kernel may have at most {} parameters", most_params);
    kernel.params.push_back(std::move(param));
}

// Returns the library that the directive includes, if it does.
std::optional<std::string> apply_directive(Kernel& kernel, std::string_view text) {
    enum Directive { summary, example, reads, makes, keeps, param, input, include };
    const size_t directive =
        one_of(take(text), {"summary", "example", "reads", "makes", "keeps", "param", "input", "include"},
               "directive");
    switch (directive) {
    case summary: kernel.summary += (kernel.summary.empty() ? "" : " ") + std::string(text); break;
    case example: kernel.example = text; break;
    case reads:
        kernel.reads = Reach(one_of(replace_all(lowercase(take(text)), "colour", "color"),
                                    {"color", "position", "radius", "frame"}, "reach"));
        kernel.radius = text;
        break;
    case makes: {
        const size_t kind = one_of(text, {"image", "coverage", "field", "data"}, "result");
        kernel.makes_data = kind == 3;
        kernel.makes = kernel.makes_data ? Kind::image : Kind(kind);
        break;
    }
    case keeps: kernel.keeps_alpha = one_of(text, {"alpha"}, "thing to keep") == 0; break;
    case include: return std::string(text);
    default: add_param(kernel, parse_param(text, directive == input));
    }
    return std::nullopt;
}

// Adds the file and whatever it includes to `files`, each before the files that need it.
void read_header(Kernel& kernel, const SourceFile& file, std::vector<SourceFile>& files) {
    for (const Line& line : lines(file.text)) {
        if (!line.text.starts_with("//!") || line.text.size() == 3)
            continue;
        within(fmt::format("{}:{}", file.name, line.number), [&] {
            const auto library = apply_directive(kernel, trim(line.text.substr(3)));
            const std::string path = "kernels/lib/" + library.value_or("") + ".glsl";
            if (library && std::ranges::find(files, path, &SourceFile::name) == files.end())
                read_header(kernel, {path, library_text(*library)}, files);
        });
    }
    files.push_back(file);
}

void add_shared_options(Kernel& kernel) {
    if (std::ranges::any_of(kernel.params, [](const Param& p) {
            return !p.is_input && (p.type == ParamType::image || p.type == ParamType::channel);
        }))
        for (const Param& option :
             parse_kernel("", "kernels/lib/fit-options.glsl", library_text("fit-options"), Role::step).params)
            add_param(kernel, option);
    if (kernel.makes != Kind::image)
        for (const Param& option : mask_options())
            add_param(kernel, option);
}

} // namespace

Kernel parse_kernel(const std::string& name, const std::string& file, std::string_view text, Role role) {
    Kernel kernel{name};
    std::vector<SourceFile> files;
    read_header(kernel, {file, text}, files);
    within(file, [&] {
        const Param* radius = find_param(kernel.params, kernel.radius);
        if (kernel.reads == Reach::radius &&
            (radius == nullptr || radius->optional ||
             (radius->type != ParamType::length && radius->type != ParamType::integer &&
              radius->type != ParamType::number)))
            fail("`reads radius NAME` must name a length or number parameter");
        if (kernel.reads >= Reach::radius)
            add_param(kernel, {.name = "image", .type = ParamType::source, .is_input = true});
        if (role == Role::pass)
            add_shared_options(kernel);
    });
    generate_code(kernel, files);
    return kernel;
}

} // namespace fragbake
