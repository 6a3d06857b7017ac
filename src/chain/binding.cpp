#include "chain/binding.hpp"

#include "chain/preset.hpp"
#include "kernel/dialects/shader_file.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace fragbake {
namespace {

bool has_path(const Word& word) {
    return word.text.find("{path}") != std::string::npos;
}

Word with_path(const Word& word, const std::string& path) {
    return substitute(word, {{"path", {path}}});
}

std::string located(const std::string& origin, const std::string& what) {
    return origin.empty() ? what : origin + ": " + what;
}

const Param& param_named(const Kernel& kernel, const std::string& key) {
    const auto plain = [](std::string_view name) { return replace_all(lowercase(name), "_", "-"); };
    const Param* alike = nullptr;
    std::vector<std::string> names;
    for (const Param& param : kernel.params) {
        if (param.is_input)
            continue;
        if (param.name == key)
            return param;
        if (plain(param.name) == plain(key))
            alike = &param;
        names.push_back(param.name);
    }
    if (alike == nullptr && plain(key).starts_with(uniform_prefix))
        return param_named(kernel, key.substr(uniform_prefix.size()));
    names.emplace_back("as");
    if (alike == nullptr)
        fail("unknown parameter '{}'{}", key, suggestion(key, names));
    return *alike;
}

struct Binder {
    AssetLibrary& shared;
    Sidecars* sidecars;
    BoundChain bound{};

    // The word as it stands for this input and the library for its files; nothing while it waits for {path}.
    std::optional<std::pair<Word, AssetLibrary*>> settle(const Word& word) {
        if (!has_path(word))
            return {{word, &shared}};
        bound.per_input = true;
        if (sidecars == nullptr)
            return std::nullopt;
        return {{with_path(word, sidecars->path), &sidecars->library}};
    }

    Value value_of(const Param& param, const Word& written) {
        const auto settled = settle(written);
        if (!settled) {
            bound.complete &= param.type == ParamType::image || param.type == ParamType::channel ||
                              param.type == ParamType::texture;
            return {.text = written.text, .image = blank_image({1, 1}, rgba8)};
        }
        const Word& word = settled->first;
        const auto parse = [&](const AssetSource& source) { return parse_value(param, word.text, source); };
        try {
            if (!reads_files(param.type))
                return parse({});
            if (param.range) // Another parameter may read the same text and allow other values.
                return parse(recording_source(word.base, bound.dependencies));
            const std::string key =
                fmt::format("{} {} {}", info_of(param.type).name, param.declared_type, word.text);
            return *settled->second->get(key, word.base, bound.dependencies, parse);
        } catch (const Error& error) {
            const std::vector<std::string> unset = placeholders_in(written.text);
            if (unset.empty() || has_path(written))
                throw;
            fail("{}; nothing sets {{{}}}, so give it with --set or --vary", error.what(), unset[0]);
        }
    }

    void bind_setting(Pass& pass, const std::string& key, const Word& word) {
        if (lowercase(key) == "as") {
            pass.as = word.text.substr(word.text.starts_with('@') ? 1 : 0);
            if (pass.as.empty() || pass.as == "input" || pass.as == "image")
                fail("as: '{}' is not free as a name", pass.as);
            return;
        }
        const Param& param = param_named(*pass.kernel, key);
        Value value = within(param.name, [&] { return value_of(param, word); });
        value.given = true;
        if (!pass.values.emplace(param.name, std::move(value)).second)
            fail("{} is given twice", param.name);
        if (const auto file = pass.name == "swap" && param.name == "map" ? settle(word) : std::nullopt)
            pass.swap_map = load_swap_map(file->first, *file->second, bound.dependencies);
    }

    // A default that names a file is relative to `base`.
    void bind_defaults(Pass& pass, const std::string& base) {
        for (const Param& param : pass.kernel->params) {
            if (param.is_input || pass.has(param.name))
                continue;
            if (param.required())
                fail("it needs {}= ({})", param.name,
                     param.help.empty() ? info_of(param.type).spelling : param.help);
            if (param.fallback)
                pass.values.emplace(param.name, within(param.name, [&] {
                                        return value_of(param, {*param.fallback, base});
                                    }));
        }
    }

    void bind_settings(Pass& pass, const PassCall& call, const std::string& base = "") {
        for (const auto& setting : call.settings)
            within(located(setting.second.origin, pass.name),
                   [&] { bind_setting(pass, setting.first, setting.second); });
        within(pass.place, [&] { bind_defaults(pass, base); });
    }

    // The file decides which other parameters there are, so it is bound first.
    void bind_shader(Pass& pass, const PassCall& call) {
        PassCall first;
        PassCall rest;
        bool per_input = false;
        for (const auto& setting : call.settings) {
            const bool picks = lowercase(setting.first) == "file" || lowercase(setting.first) == "dialect";
            (picks ? first : rest).settings.push_back(setting);
            per_input |= picks && has_path(setting.second);
        }
        bind_settings(pass, first);
        if (per_input && sidecars == nullptr)
            return;
        const std::string path = pass["file"].text;
        const auto dialect = Dialect(pass["dialect"].number());
        AssetLibrary& library = per_input ? sidecars->library : shared;
        pass.kernel = within(call.origin, [&] {
            return library.get(fmt::format("shader {} {}", int(dialect), path), "", bound.dependencies,
                               [&](const AssetSource& source) { return load_shader(path, dialect, source); });
        });
        pass.values.clear();
        bind_settings(pass, rest, folder_of(path));
    }

    void bind(const PassCall& call) {
        Pass pass{lowercase(trim(call.name))};
        pass.place = located(call.origin, pass.name);
        pass.kernel = within(call.origin, [&] { return pass_named(call.name); });
        if (pass.name == "shader")
            bind_shader(pass, call);
        else
            bind_settings(pass, call);
        bound.passes.push_back(std::move(pass));
    }
};

} // namespace

bool Pass::is(std::string_view key, std::string_view choice) const {
    return has(key) && find_param(kernel->params, key)->choices.at(size_t((*this)[key].number())) == choice;
}

std::shared_ptr<const Kernel> pass_named(const std::string& name) {
    const std::string plain = lowercase(trim(name));
    try {
        return builtin_pass(plain);
    } catch (const Error&) {
        if (plain.find('=') != std::string::npos)
            fail("unknown pass '{}'; write its name and each key=value as separate words", name);
        if (builtin_presets().contains(plain) || extension_of(plain) == "toml")
            fail("'{0}' is a preset, not a pass; add it with --preset {0}", name);
        if (!extension_of(plain).empty())
            fail("unknown pass '{0}'; a shader is added with -p shader file={0}", name);
        throw;
    }
}

BoundChain bind_chain(const Chain& chain, AssetLibrary& library, Sidecars* sidecars) {
    if (chain.size() > longest_chain)
        fail("a chain of {} passes is past the limit of {}", chain.size(), longest_chain);
    Binder binder{library, sidecars};
    for (const PassCall& call : chain)
        binder.bind(call);
    return std::move(binder.bound);
}

std::string file_named_by(const Word& word) {
    std::string file = resolve(word.base, word.text);
    // What follows the extension picks a channel, or one gradient of several.
    if (file.find_first_of(":#") != std::string::npos && !is_file(file))
        file.resize(std::min(file.size(), file.find_first_of(":#", file.rfind('.'))));
    return file;
}

std::vector<std::string> sidecar_paths(const Chain& chain, const std::string& path) {
    std::vector<std::string> paths;
    for (const PassCall& call : chain)
        for (const auto& [key, written] : call.settings)
            if (has_path(written))
                paths.push_back(file_named_by(with_path(written, path)));
    return paths;
}

std::shared_ptr<const std::vector<Swap>> load_swap_map(const Word& file, AssetLibrary& library,
                                                       Dependencies& dependencies) {
    return library.get("swap map " + file.text, file.base, dependencies,
                       [&](const AssetSource& source) { return load_swap_map(file.text, source); });
}

} // namespace fragbake
