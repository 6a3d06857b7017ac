#include "chain/variants.hpp"

#include "chain/binding.hpp"
#include "codec/file_types.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <filesystem>

namespace fragbake {
namespace {

Word* setting(PassCall& call, std::string_view key) {
    const auto found =
        std::ranges::find_if(call.settings, [&](const auto& s) { return lowercase(s.first) == key; });
    return found == call.settings.end() ? nullptr : &found->second;
}

// Fills in one variable where it has a value, which frees its name for an axis.
void retire_variable(const std::string& name, const Variables& fixed, Chain& chain) {
    for (PassCall& call : chain) {
        const Variables& variables = fixed.contains(name) ? fixed : call.defaults;
        if (const auto found = variables.find(name); found != variables.end())
            for (auto& [key, word] : call.settings)
                word = substitute(word, {*found});
    }
}

// Turns the targets of a `swap map` into an axis, and has the pass follow it with `only`.
void add_swap_axis(Chain& chain, PassCall& call, const Variables& fixed, std::vector<Axis>& axes,
                   AssetLibrary& library) {
    PassCall filled = substitute(call, fixed);
    const Word* map = setting(filled, "map");
    const Word* only = setting(filled, "only");
    const auto varies = [](const Word* word) {
        return word != nullptr && !placeholders_in(word->text).empty();
    };
    if (lowercase(call.name) != "swap" || map == nullptr || varies(map) || varies(only))
        return;
    Dependencies unused;
    const auto targets = load_swap_map(*map, library, unused);
    if (targets->front().name.empty())
        return;

    Axis axis{"map"};
    for (int n = 2; std::ranges::find(axes, axis.name, &Axis::name) != axes.end(); ++n)
        axis.name = fmt::format("map{}", n);
    if (only != nullptr)
        for (const std::string_view name : split(only->text, ','))
            axis.values.push_back({std::string(name)});
    else
        for (const Swap& target : *targets)
            axis.values.push_back({target.name});
    retire_variable(axis.name, fixed, chain);
    std::erase_if(call.settings, [](const auto& s) { return lowercase(s.first) == "only"; });
    call.settings.emplace_back("only", Word{"{" + axis.name + "}"});
    axes.push_back(std::move(axis));
}

// A file goes by its stem, as does an image that another job has yet to bake. Nothing else may climb out of
// the output folder or into another.
std::string label_of(const Word& value) {
    if (const std::string file = file_named_by(value); is_file(file) || file_type_of(file) != nullptr) {
        const std::string part = resolve(value.base, value.text).substr(file.size()); // such as #NAME
        return std::filesystem::path(file).stem().string() +
               (part.empty() ? "" : "-" + replace_all(part.substr(1), "/", "_"));
    }
    return value.text == ".." || value.text == "." ? "_" : replace_all(value.text, "/", "_");
}

size_t count_variants(const std::vector<Axis>& axes) {
    size_t count = 1;
    for (const Axis& axis : axes) {
        static const std::vector<std::string> reserved{"dir", "stem", "ext", "path", "variant"};
        if (std::ranges::count(reserved, axis.name) > 0 ||
            std::ranges::count(axes, axis.name, &Axis::name) > 1)
            fail("--vary {}: that name is taken", axis.name);
        if (axis.values.empty())
            fail("--vary {}: it needs at least one value", axis.name);
        count *= axis.values.size();
        if (count > most_variants)
            fail("the values multiply to more than the limit of {} variants", most_variants);
    }
    return count;
}

} // namespace

std::vector<Variant> expand_variants(Chain chain, const Variables& settings, std::vector<Axis> axes,
                                     AssetLibrary& library) {
    Variables fixed = settings;
    for (const Axis& axis : axes)
        fixed[axis.name] = {"{" + axis.name + "}"};
    for (PassCall& call : chain)
        within(call.origin, [&] { add_swap_axis(chain, call, fixed, axes, library); });

    Variables labels = settings;
    for (const PassCall& call : chain)
        labels.insert(call.defaults.begin(), call.defaults.end());
    for (auto& [name, value] : labels)
        value = {label_of(value)};

    std::vector<Variant> variants(count_variants(axes));
    for (size_t number = 0; number < variants.size(); ++number) {
        Variant& variant = variants[number];
        Variables values = settings;
        variant.labels = labels;
        size_t stride = variants.size();
        for (const Axis& axis : axes) {
            variant.axes.push_back(axis.name);
            stride /= axis.values.size();
            values[axis.name] = axis.values[number / stride % axis.values.size()];
            variant.labels[axis.name] = {label_of(values[axis.name])};
            variant.name += (&axis == axes.data() ? "" : "-") + variant.labels[axis.name].text;
        }
        for (const PassCall& call : chain)
            variant.chain.push_back(substitute(call, values));
    }
    return variants;
}

} // namespace fragbake
