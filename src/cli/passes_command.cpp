#include "chain/binding.hpp"
#include "cli/commands.hpp"
#include "kernel/dialects/shader_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <nlohmann/json.hpp>

namespace fragbake {
namespace {

using Kernels = std::vector<std::shared_ptr<const Kernel>>;

bool is_mask(const Kernel& kernel) {
    return kernel.makes != Kind::image;
}

// The parameters that users set, with or without those that all mask passes share.
std::vector<Param> visible_params(const Kernel& kernel, bool with_shared) {
    std::vector<Param> params = kernel.params;
    std::erase_if(params, [&](const Param& p) {
        return p.is_input ||
               (!with_shared && is_mask(kernel) && find_param(mask_options(), p.name) != nullptr);
    });
    return params;
}

std::string type_name_of(const Param& param) {
    return param.declared_type.empty() ? std::string(info_of(param.type).name) : param.declared_type;
}

std::optional<std::string> fallback_of(const Param& param) {
    return param.declared_default.empty() ? param.fallback : param.declared_default;
}

std::string type_of(const Param& param) {
    constexpr double no_bound = 1e7;
    if (!param.choices.empty())
        return join(param.choices, "|");
    std::string type = type_name_of(param);
    if (param.range && param.range->least <= -no_bound)
        return type;
    if (param.range && param.range->most >= no_bound)
        return fmt::format("{}, from {}", type, param.range->least);
    return param.range ? fmt::format("{}, {} to {}", type, param.range->least, param.range->most) : type;
}

std::string default_of(const Param& param) {
    return param.fallback.value_or(param.optional ? "optional" : "required");
}

std::string mask_use_of(const Kernel& kernel) {
    if (is_mask(kernel))
        return kernel.makes == Kind::field ? "Makes a mask: a distance field." : "Makes a mask: coverage.";
    const Param* mask = find_param(kernel.params, "mask");
    if (kernel.name == "pad" || kernel.name == "resize")
        return "Takes no mask.";
    if (find_param(kernel.params, "d") != nullptr || (mask != nullptr && mask->optional))
        return "A mask is its subject.";
    return mask != nullptr && mask->is_input && mask->required() ? "Needs a mask." : "A mask confines it.";
}

void print_params(const std::vector<Param>& params) {
    for (const Param& param : params) {
        const std::optional<std::string> fallback = fallback_of(param);
        fmt::print("  {}{}  ({}{})\n", param.name, fallback ? "=" + *fallback : "", type_of(param),
                   fallback ? "" : "; " + default_of(param));
        if (!param.help.empty())
            fmt::print("      {}\n", param.help);
    }
}

void print_pass(const Kernel& kernel) {
    fmt::print("{}: {}\n{}\n\n", kernel.name, kernel.summary, mask_use_of(kernel));
    print_params(visible_params(kernel, true));
    fmt::print("  as=NAME\n      Puts the result aside as @NAME.\n");
    if (!kernel.example.empty())
        fmt::print("\nExample:\n  fragbake run in.png -o out.png {}\n", kernel.example);
}

void print_list(const Kernels& kernels) {
    for (const bool masks : {true, false}) {
        fmt::print("{}\n", masks ? "Mask passes build the mask:" : "\nImage passes use it up:");
        for (const auto& kernel : kernels)
            if (is_mask(*kernel) == masks)
                fmt::print("  {:<14}{}\n", kernel->name, kernel->summary);
    }
    fmt::print("\n`fragbake passes NAME` shows a pass's parameters.\n");
}

nlohmann::ordered_json json_of(const Kernel& kernel) {
    nlohmann::ordered_json pass{{"name", kernel.name},
                                {"kind", is_mask(kernel) ? "mask" : "image"},
                                {"summary", kernel.summary},
                                {"example", kernel.example},
                                {"params", nlohmann::ordered_json::array()}};
    for (const Param& param : visible_params(kernel, true)) {
        nlohmann::ordered_json entry{{"name", param.name},
                                     {"type", type_name_of(param)},
                                     {"required", param.required()},
                                     {"help", param.help}};
        if (const auto fallback = fallback_of(param))
            entry["default"] = *fallback;
        if (param.range)
            entry["range"] = {param.range->least, param.range->most};
        if (!param.choices.empty())
            entry["choices"] = param.choices;
        pass["params"].push_back(entry);
    }
    return pass;
}

void print_table(const std::vector<Param>& params) {
    if (params.empty())
        return;
    fmt::print("\n| Parameter | Type | Default | Meaning |\n| --- | --- | --- | --- |\n");
    for (const Param& param : params)
        fmt::print("| `{}` | {} | {} | {} |\n", param.name, replace_all(type_of(param), "|", ", "),
                   param.fallback ? "`" + *param.fallback + "`" : default_of(param), param.help);
}

void print_page(const Kernels& kernels) {
    fmt::print(
        "# Passes\n\n<!-- Made from kernels/ by `fragbake passes --markdown`; tools/make-docs runs it. "
        "-->\n\n"
        "A pass is `-p NAME key=value ...`. Any pass takes `as=NAME`, which puts its result aside as "
        "`@NAME`.\n"
        "[Masks](masks.md) explains how passes work together, and the [gallery](gallery.md) shows each.\n\n"
        "Values run from 0 to 1, stay in float between passes, and are rounded once. Luma is\n"
        "0.299 r + 0.587 g + 0.114 b. Angles are degrees, clockwise from +x. A pixel's centre is at +0.5.\n\n"
        "| Type | Spelling |\n| --- | --- |\n");
    for (const ParamTypeInfo& type : param_types())
        if (!type.spelling.empty())
            fmt::print("| {} | {} |\n", type.name, type.spelling);
    for (const bool masks : {true, false}) {
        fmt::print("\n## {}\n", masks ? "Mask passes\n\nEach also takes these:" : "Image passes");
        print_table(masks ? mask_options() : std::vector<Param>());
        for (const auto& kernel : kernels) {
            if (is_mask(*kernel) != masks)
                continue;
            fmt::print("\n### {}\n\n{} {}\n\nExample: `{}`\n", kernel->name, kernel->summary,
                       mask_use_of(*kernel), kernel->example);
            print_table(visible_params(*kernel, false));
        }
    }
}

// No built-in pass has a dot or a slash in its name.
std::shared_ptr<const Kernel> pass_or_file(const std::string& name) {
    if (name.find_first_of("./") == std::string::npos)
        return pass_named(name);
    return std::make_shared<const Kernel>(load_shader(name, Dialect::automatic, {"", read_file}));
}

} // namespace

int passes_command(const PassesOptions& options) {
    Kernels kernels;
    for (const std::string& name : options.name.empty() ? builtin_pass_names() : std::vector{options.name})
        kernels.push_back(pass_or_file(name));

    if (options.json) {
        nlohmann::ordered_json all = nlohmann::ordered_json::array();
        for (const auto& kernel : kernels)
            all.push_back(json_of(*kernel));
        fmt::print("{}\n", (options.name.empty() ? all : all[0])
                               .dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
    } else if (options.markdown) {
        print_page(kernels);
    } else if (options.name.empty()) {
        print_list(kernels);
    } else {
        print_pass(*kernels[0]);
    }
    return exit_done;
}

} // namespace fragbake
