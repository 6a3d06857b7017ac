#include "assets/swap_map.hpp"

#include "assets/asset_file.hpp"
#include "assets/json_tree.hpp"
#include "assets/palette_formats.hpp"
#include "codec/file_types.hpp"
#include "image/indexing.hpp"
#include "support/files.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace fragbake {
namespace {

using Kind = JsonValue::Kind;

// Collects pairs in order, each key once.
struct Pairs {
    Swap swap{};
    std::unordered_map<uint32_t, Color> targets{};
};

void add_pair(Pairs& pairs, Color from, Color to) {
    const auto [known, is_new] = pairs.targets.emplace(from.bits(), to);
    if (known->second != to)
        fail("{} is listed twice, to become both {} and {}", to_hex(from), to_hex(known->second), to_hex(to));
    if (!is_new)
        return;
    pairs.swap.from.push_back(from);
    pairs.swap.to.push_back(to);
    check_palette_size(pairs.swap.from.size());
}

// {"#from": "#to", ...}
Swap swap_of_object(const JsonValue& object) {
    if (object.items.empty())
        fail_at(object.line, "this swap has no colours");
    Pairs pairs;
    for (const JsonValue& member : object.items)
        on_line(member.line, [&] { add_pair(pairs, parse_color(member.key), json_color(member)); });
    return std::move(pairs.swap);
}

bool is_source(const JsonValue& member) {
    return member.kind == Kind::list && lowercase(member.key) == "source";
}

// Empty if the map has no "source".
Palette source_colors(const JsonValue& root) {
    Palette source;
    for (const JsonValue& member : root.items) {
        if (!is_source(member))
            continue;
        if (!source.empty() && source != json_colors(member))
            fail_at(member.line, "'{}' is listed twice, with different colours", member.key);
        source = json_colors(member);
    }
    return source;
}

Swap swap_of_target(const JsonValue& target, const Palette& source) {
    // The name becomes part of an output's path.
    const std::string& name = target.key;
    if (name.find_first_not_of('.') == std::string::npos ||
        std::ranges::any_of(name, [](char c) { return c == '/' || c == '\\' || uint8_t(c) < ' '; }))
        fail_at(target.line, "a target's name must be fit for a file name, and '{}' is not", name);
    if (target.kind == Kind::object)
        return swap_of_object(target);
    if (target.kind != Kind::list)
        fail_at(target.line, "'{}' must be a list of colours, or an object of \"#from\": \"#to\"", name);
    if (source.empty())
        fail_at(target.line, "'{}' is a list, so the map needs a \"source\" list to pair it with", name);
    const Palette colors = json_colors(target);
    return on_line(target.line, [&] { return within(name, [&] { return pair_up(source, colors); }); });
}

// A target may be called "red", so the values tell a lone swap from a map of named ones.
bool is_color(const JsonValue& value) {
    return value.kind == Kind::string ||
           (value.kind == Kind::list && !value.items.empty() && value.items[0].kind == Kind::literal);
}

std::vector<Swap> parse_json_map(const std::string& text) {
    const JsonValue root = parse_json_tree(text);
    if (root.kind != Kind::object || root.items.empty())
        fail_at(root.line, R"(a map is an object such as {{"source": ["#f00"], "ice": ["#00f"]}})");
    if (const JsonValue& first = root.items.front();
        is_color(first) && (to_color(first.key) || std::ranges::all_of(root.items, is_color)))
        return {swap_of_object(root)};

    const Palette source = source_colors(root);
    std::vector<Swap> swaps;
    std::map<std::string, size_t> places;
    for (const JsonValue& target : root.items) {
        if (is_source(target))
            continue;
        Swap swap = swap_of_target(target, source);
        swap.name = target.key;
        const auto [place, is_new] = places.emplace(swap.name, swaps.size());
        if (is_new)
            swaps.push_back(std::move(swap));
        else if (swaps[place->second].from != swap.from || swaps[place->second].to != swap.to)
            fail_at(target.line, "'{}' is listed twice, with different colours", target.key);
    }
    if (swaps.empty())
        fail_at(root.line, "the map has a \"source\" but no target");
    return swaps;
}

std::vector<Swap> parse_image_map(std::string_view bytes) {
    const Image image = decode_still(bytes);
    const auto row = [&](int y) { return palette_of(crop(image, {0, y, image.size.width, 1})); };
    if (image.size.height < 2)
        fail("an image map needs the source colours in its top row, and a row for each target below");
    const Palette source = row(0);
    std::vector<Swap> swaps;
    for (int y = 1; y < image.size.height; ++y) {
        const Palette target = row(y);
        Pairs pairs{{std::to_string(y)}};
        // Only visible pixels match, so a column with a transparent top is padding.
        for (size_t x = 0; x < source.size(); ++x)
            if (source[x].a != 0)
                within("target " + pairs.swap.name, [&] { add_pair(pairs, source[x], target[x]); });
        if (pairs.swap.from.empty())
            fail("its top row, which holds the source colours, is transparent");
        swaps.push_back(std::move(pairs.swap));
    }
    return swaps;
}

} // namespace

Swap pair_up(const Palette& from, const Palette& to) {
    if (from.size() != to.size())
        fail("the palettes differ in length: {} to change, and {} to change to",
             counted(from.size(), "colour"), to.size());
    Pairs pairs;
    for (size_t i = 0; i < from.size(); ++i)
        add_pair(pairs, from[i], to[i]);
    return std::move(pairs.swap);
}

std::vector<Swap> load_swap_map(const std::string& path, const AssetSource& source) {
    return read_asset(resolve(source.base, path), source, [&](const std::string& bytes) {
        if (file_type_of(path) != nullptr)
            return parse_image_map(bytes);
        if (extension_of(path) != "json" && !trim(bytes).starts_with('{'))
            fail("a map is a .json file or an image; give two palettes as 'from' and 'to'");
        return parse_json_map(as_text(bytes));
    });
}

} // namespace fragbake
