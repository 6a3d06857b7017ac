#include "assets/godot_lookup.hpp"

#include "assets/asset_file.hpp"
#include "assets/godot_gradient.hpp"
#include "assets/godot_project.hpp"
#include "support/files.hpp"

#include <map>
#include <set>

namespace fragbake {
namespace {

// A gradient, and what the user may call it, the least telling name first.
struct Candidate {
    const GodotSection* section = nullptr;
    std::vector<std::string> names{};
};

bool is_gradient_texture(const GodotSection& section) {
    return section.type.starts_with("gradienttexture");
}

bool is_gradient(const GodotSection& section, const std::string& path, const AssetSource& source) {
    if (section.tag != "ext_resource")
        return section.type == "gradient" && !section.tag.starts_with("gd_");
    if (section.type.starts_with("gradient"))
        return true;
    if (!section.type.starts_with("texture") || !is_godot_resource(section.path))
        return false;
    // Godot lists an external gradient texture as any texture, so only its own file can tell.
    try {
        const std::string text = as_text(source.read(resolve_godot_path(section.path, path)));
        return is_gradient_texture(parse_godot_resource(text).front());
    } catch (const Error&) {
        return true; // it may be one, and choosing it reports the cause
    }
}

// Godot 3 numbers internal and external resources separately, so the key holds both kind and id.
std::string key_of(const GodotSection& section) {
    return replace_all(section.tag, "_", "") + " " + lowercase(section.id);
}

std::string key_of(const GodotProperty& reference) {
    const GodotCall call = to_godot_call(reference.value);
    return call.arguments.size() == 1 ? call.function + " " + lowercase(call.arguments[0]) : "";
}

// One pass is enough, since Godot defines a resource before it uses it.
std::vector<Candidate> find_gradients(const std::vector<GodotSection>& sections, const std::string& path,
                                      const AssetSource& source) {
    std::vector<Candidate> candidates;
    std::map<std::string, size_t> by_key;
    for (const GodotSection& section : sections) {
        if (is_gradient(section, path, source)) {
            by_key[key_of(section)] = candidates.size();
            candidates.push_back({&section, {section.id}});
            if (!section.path.empty())
                candidates.back().names.push_back(section.path.substr(section.path.rfind('/') + 1));
        }
        for (const GodotProperty& property : section.properties) {
            const auto used = by_key.find(key_of(property));
            if (used == by_key.end())
                continue;
            std::vector<std::string>& names = candidates[used->second].names;
            // Every texture calls it "gradient", which would hide a material's property of that name.
            if (is_gradient_texture(section) && section.tag == "sub_resource") {
                by_key[key_of(section)] = used->second;
                names.push_back(section.id);
                continue;
            }
            const std::string last_part = property.name.substr(property.name.rfind('/') + 1);
            if (!section.name.empty())
                names.push_back(section.name + "/" + last_part);
            names.insert(names.end(), {property.name, last_part});
        }
    }
    return candidates;
}

const GodotSection& choose(const std::vector<Candidate>& candidates, const std::string& name) {
    if (candidates.empty())
        fail("it holds no gradient");
    if (name.empty() && candidates.size() == 1)
        return *candidates[0].section;

    std::map<std::string, std::set<const GodotSection*>> owners;
    for (const Candidate& candidate : candidates)
        for (const std::string& known : candidate.names)
            owners[lowercase(known)].insert(candidate.section);
    const auto& named = owners[lowercase(name)];
    if (!name.empty() && named.size() == 1)
        return **named.begin();

    std::vector<std::string> choices;
    for (const Candidate& candidate : candidates) {
        choices.push_back(candidate.names.front());
        for (const std::string& known : candidate.names)
            if (owners[lowercase(known)].size() == 1)
                choices.back() = known;
    }
    if (name.empty())
        fail("it holds {} gradients; add one of these to the file's name: #{}", choices.size(),
             join(choices, ", #"));
    if (named.empty())
        fail("it has no gradient called '{}'{}", name, suggestion(name, choices));
    fail("{} gradients are called '{}'; choose from {}", named.size(), name, join(choices, ", "));
}

// `through` holds the files that led here.
Gradient load(const std::string& path, const std::string& name, const AssetSource& source,
              std::set<std::string> through) {
    return read_asset(path, source, [&](const std::string& bytes) {
        constexpr size_t longest_chain = 8;
        if (!through.insert(path).second || through.size() > longest_chain)
            fail("its resources refer to each other in a circle, or more than {} files deep", longest_chain);
        const std::vector<GodotSection> sections = parse_godot_resource(as_text(bytes));
        const GodotSection& chosen = choose(find_gradients(sections, path, source), name);
        if (chosen.tag != "ext_resource")
            return godot_gradient(chosen);
        return on_line(chosen.line,
                       [&] { return load(resolve_godot_path(chosen.path, path), "", source, through); });
    });
}

} // namespace

bool is_godot_resource(std::string_view path) {
    const std::string extension = extension_of(path);
    return extension == "tres" || extension == "tscn";
}

Gradient load_godot_gradient(const std::string& path, const std::string& name, const AssetSource& source) {
    return load(path, name, source, {});
}

} // namespace fragbake
