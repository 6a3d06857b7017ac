#include "chain/preset.hpp"

#include "assets/gradient.hpp"
#include "chain/toml.hpp"
#include "kernel/kernel.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace fragbake {

std::map<std::string, std::string_view> builtin_presets() {
    return embedded_in("presets/");
}

std::string_view builtin_preset(const std::string& name) {
    std::vector<std::string> names;
    for (const auto& [known, text] : builtin_presets()) {
        if (known == lowercase(name))
            return text;
        names.push_back(known);
    }
    if (std::ranges::count(builtin_pass_names(), lowercase(name)) > 0)
        fail("'{0}' is a pass, not a preset; add it with -p {0}", name);
    if (std::ranges::count(builtin_gradients(), lowercase(name)) > 0)
        fail("'{0}' is a gradient, not a preset; use it with -p gradient-map gradient={0}", name);
    fail("unknown preset '{}'{}", name, suggestion(name, names));
}

Preset parse_preset(std::string_view bytes, const std::string& file) {
    const toml::table table = parse_toml(bytes, file);
    auto keys = known_keys(table, {"description", "vars", "pass"});
    if (!keys.contains("pass"))
        fail("{}: a preset needs at least one [[pass]]", file);
    Preset preset{.chain = passes_of(*keys["pass"], folder_of(file))};
    if (keys.contains("description"))
        preset.description = text_of(*keys["description"]);
    if (keys.contains("vars"))
        preset.variables = variables_of(*keys["vars"], folder_of(file));
    for (PassCall& call : preset.chain)
        call.defaults = preset.variables;
    return preset;
}

Preset load_preset(const std::string& name, const AssetSource& source) {
    const std::string path = resolve(source.base, name);
    if (name.find_first_of("./") == std::string::npos && (builtin_presets().contains(name) || !is_file(path)))
        return parse_preset(builtin_preset(name), "preset " + name);
    return parse_preset(within(path, [&] { return source.read(path); }), path);
}

} // namespace fragbake
