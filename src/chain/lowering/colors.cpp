#include "chain/lowering/state.hpp"
#include "image/color_spaces.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace fragbake {
namespace {

// Searching a list costs one iteration an entry, and llvmpipe allows a shader 65,535.
constexpr size_t longest_search = 16384;

Argument mask_or_everywhere(Lowering& state) {
    return state.mask ? Argument(Link{coverage_of(state, *state.mask)}) : Argument(vec(1));
}

void check_searchable(size_t colors) {
    if (colors > longest_search)
        fail("a nearest-colour search takes at most {} colours, and this has {}", longest_search, colors);
}

Swap chosen_swap(const Pass& pass) {
    if (pass.has("map") == (pass.has("from") || pass.has("to")) || pass.has("from") != pass.has("to"))
        fail("it needs either from= and to=, or map=");
    if (!pass.has("map") && pass.has("only"))
        fail("only= picks targets of a map=");
    if (!pass.has("map"))
        return within(fmt::format("from={:.60} to={:.60}", pass["from"].text, pass["to"].text),
                      [&] { return pair_up(pass["from"].palette, pass["to"].palette); });
    const std::vector<Swap>& targets = *pass.swap_map;
    if (!pass.has("only") && targets.size() == 1)
        return targets[0];
    const std::string wanted = pass.has("only") ? pass["only"].text : "";
    if (const auto found = std::ranges::find(targets, wanted, &Swap::name); found != targets.end())
        return *found;
    std::vector<std::string> names(targets.size());
    std::ranges::transform(targets, names.begin(), &Swap::name);
    if (wanted.empty())
        fail("{}: a map that differs between variants or inputs needs only= to pick one target",
             pass["map"].text);
    fail("{}: it has no target '{}'{}", pass["map"].text, wanted, suggestion(wanted, names));
}

// Two entries a key: its levels, and its target. Without tolerance they are sorted, for a binary search.
Table swap_table(const Swap& swap, bool sorted) {
    std::vector<std::pair<Color, Color>> pairs;
    for (size_t i = 0; i < swap.from.size(); ++i)
        pairs.emplace_back(swap.from[i], swap.to[i]);
    if (sorted)
        std::ranges::sort(pairs);
    std::vector<Vec4> entries;
    for (const auto& [key, target] : pairs)
        entries.insert(entries.end(), {vec(key.r, key.g, key.b, key.a), to_vec4(target)});
    return make_table(entries, pairs.size());
}

// The values are those of kernels/steps/swap-audit.glsl.
std::optional<Finding> judge_swap(const Statistic& audit, bool require_any, bool require_all) {
    if (require_all && audit.count > 0 && audit.most > 0) {
        const auto rgb = uint32_t(audit.most - 1);
        return Finding{Finding::Weight::failure,
                       fmt::format("swap: {} matches no key",
                                   to_hex({uint8_t(rgb >> 16), uint8_t(rgb >> 8), uint8_t(rgb)}))};
    }
    if (audit.count > 0 ? audit.least == 0 : require_all)
        return std::nullopt;
    return Finding{require_any ? Finding::Weight::failure : Finding::Weight::warning,
                   "swap: no visible pixel matches any key; `fragbake palette` lists a file's colours"};
}

} // namespace

NodeId lower_gradient_map(Lowering& state, const Pass& pass) {
    GraphBuilder& builder = state.builder;
    Arguments inputs;
    if (pass["normalize"].number() != 0) {
        const NodeId lumas = builder.step("visible-luma", state.image, {{"mask", mask_or_everywhere(state)}});
        inputs.emplace("lumas", Link{builder.reduce(lumas)});
    }
    const NodeId result = apply_kernel(state, pass, inputs);
    if (pass["alpha"].number() == 0)
        builder.keeps_alpha_of(result, state.image);
    return result;
}

NodeId lower_swap(Lowering& state, const Pass& pass) {
    GraphBuilder& builder = state.builder;
    const Swap swap = chosen_swap(pass);
    const bool exact = pass["tolerance"].number() == 0;
    if (!exact)
        check_searchable(swap.from.size());
    const auto opaque = [](Color color) { return color.a == 255; };
    Arguments keys{{"keys", swap_table(swap, exact)},
                   {"exact", Constant{int(exact)}},
                   {"levels", vec(pass["tolerance"].number())},
                   {"translucent-keys", Constant{int(!std::ranges::all_of(swap.from, opaque))}}};
    const NodeId result = apply_kernel(state, pass, keys);
    keys.emplace("mask", mask_or_everywhere(state));
    const NodeId audit = builder.step("swap-audit", state.image, keys);
    for (const NodeId id : {result, audit})
        std::get<Shade>(builder[id].operation).iterations += exact ? 0 : int(swap.from.size());
    if (std::ranges::all_of(swap.from, opaque) && std::ranges::all_of(swap.to, opaque))
        builder.keeps_alpha_of(result, state.image);

    const auto judge = [any = pass.is("require", "any"), all = pass.is("require", "all")](
                           const Statistic& found) { return judge_swap(found, any, all); };
    builder.graph.probes.push_back({builder.reduce(audit), judge});
    return result;
}

NodeId lower_remap(Lowering& state, const Pass& pass) {
    TargetPalette target{pass["palette"].palette};
    check_searchable(target.colors.size());
    if (pass.has("transparent")) {
        target.transparent = int(pass["transparent"].number());
        if (size_t(*target.transparent) >= target.colors.size())
            fail("transparent={} is past the palette's last entry, {}", *target.transparent,
                 target.colors.size() - 1);
    }
    // Two entries for each colour that a visible pixel may take: where it lies in the space, and itself.
    std::vector<Vec4> entries;
    for (size_t i = 0; i < target.colors.size(); ++i) {
        const Vec4 color = to_vec4(target.colors[i]);
        if (color[3] > 0 && target.transparent != int(i))
            entries.insert(entries.end(), {pass.is("space", "oklab") ? to_oklab(color) : color, color});
    }
    if (entries.empty())
        fail("the palette has no entry for visible pixels");
    state.builder.graph.palette = target;
    Arguments inputs{{"palette", make_table(entries, entries.size() / 2)}};
    if (!pass.is("dither", "none"))
        inputs.emplace("threshold",
                       Link{state.builder.step("bayer", state.image,
                                               {{"bits", Constant{pass.is("dither", "bayer4") ? 2 : 3}}})});
    return apply_kernel(state, pass, inputs);
}

NodeId lower_index(Lowering& state, const Pass& pass) {
    if (pass["palette"].palette.size() > 256)
        fail("an index has room for 256 entries, and the palette has {}", pass["palette"].palette.size());
    return apply_kernel(state, pass);
}

NodeId lower_toon(Lowering& state, const Pass& pass) {
    if (pass.has("light") == pass.has("normals"))
        fail("it needs either light= or normals=");
    const Value& direction = pass["direction"];
    if (std::ranges::all_of(direction.numbers, [](Quantity q) { return q.amount == 0; }))
        fail("direction={} points nowhere", direction.text);
    return apply_kernel(state, pass);
}

} // namespace fragbake
