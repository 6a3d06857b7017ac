#include "assets/gradient.hpp"

#include "assets/asset_file.hpp"
#include "assets/gimp_gradient.hpp"
#include "assets/godot_lookup.hpp"
#include "assets/knots.hpp"
#include "assets/palette_formats.hpp"
#include "codec/file_types.hpp"
#include "image/convert.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"

#include <algorithm>
#include <cmath>

namespace fragbake {
namespace {

constexpr std::string_view builtin_folder = "presets/gradients/";

float parse_offset(std::string_view text) {
    const bool percent = text.ends_with('%');
    const auto number = to_number(text.substr(0, text.size() - (percent ? 1 : 0)));
    const double whole = percent ? 100 : 1;
    if (!number || *number < 0 || *number > whole)
        fail("'{}' is not an offset from 0 to 1, or from 0% to 100%", text);
    return float(*number / whole);
}

// Places the knots between `first` and `last` at equal distances.
void spread(Gradient& knots, size_t first, size_t last) {
    for (size_t at = first + 1; at < last; ++at)
        knots[at].offset = float(std::lerp(double(knots[first].offset), double(knots[last].offset),
                                           double(at - first) / double(last - first)));
}

Gradient parse_stops(std::string_view text) {
    Gradient knots;
    std::vector<size_t> placed; // the stops whose offset is known
    const auto stops = split(text, ',');
    for (const std::string_view stop : stops) {
        const size_t at_sign = stop.find('@');
        const bool has_offset = at_sign != std::string_view::npos;
        if (has_offset || knots.empty() || knots.size() + 1 == stops.size())
            placed.push_back(knots.size());
        const float end = knots.empty() ? 0 : 1;
        knots.push_back({has_offset ? parse_offset(trim(stop.substr(at_sign + 1))) : end,
                         to_vec4(parse_color(trim(stop.substr(0, at_sign))))});
    }
    for (size_t i = 1; i < placed.size(); ++i) {
        if (placed[i] > placed[i - 1] + 1 && knots[placed[i]].offset < knots[placed[i - 1]].offset)
            fail("'{}' needs an offset, because those around it are not in order", stops[placed[i - 1] + 1]);
        spread(knots, placed[i - 1], placed[i]);
    }
    std::ranges::stable_sort(knots, {}, &Knot::offset);
    return finished(std::move(knots));
}

Gradient evenly_spread(const Image& line) {
    Gradient knots;
    for (Vec4 color : line.as<Vec4>()) {
        for (float& channel : color)
            channel = channel > 0 ? std::min(channel, 1.0F) : 0; // a float image may hold anything
        knots.push_back({knots.empty() ? 0.0F : 1.0F, color});
    }
    spread(knots, 0, knots.size() - 1);
    return finished(std::move(knots));
}

bool is_flat(const Image& line) {
    const std::span<Vec4> colors = line.as<Vec4>();
    return std::ranges::adjacent_find(colors, std::not_equal_to()) == colors.end();
}

// A strip is often thickened so that it can be seen, perhaps with a border: its middle line is the
// gradient. That runs along the longer side, unless the colours change only along the shorter.
Gradient strip_gradient(const Image& strip) {
    const auto [width, height] = strip.size;
    const Image row = convert(crop(strip, {0, height / 2, width, 1}), rgba_float);
    const Image column = convert(crop(strip, {width / 2, 0, 1, height}), rgba_float);
    const bool across = is_flat(row) == is_flat(column) ? width >= height : is_flat(column);
    return evenly_spread(across ? row : column);
}

Gradient parse_gradient_file(const std::string& path, std::string_view bytes) {
    if (file_type_of(path) != nullptr)
        return strip_gradient(decode_still(bytes));
    if (extension_of(path) == "ggr" || bytes.starts_with("GIMP Gradient"))
        return parse_gimp_gradient(as_text(bytes));
    if (const auto palette = parse_palette_file(path, bytes))
        return evenly_spread(convert(image_of(*palette, rgba8), rgba_float));
    fail("a gradient file is a .tres, .tscn or .ggr, an image, or a palette ({})", palette_extensions);
}

// One word that is no colour: a slip in the name of a built-in gradient, or else in that of a colour.
[[noreturn]] void fail_unknown(const std::string& word) {
    const std::string hint = suggestion(word, builtin_gradients());
    if (!hint.ends_with('?'))
        try {
            parse_color(word);
        } catch (const Error& error) {
            if (std::string_view(error.what()).ends_with('?'))
                throw;
        }
    fail("'{}' is not a file, a colour or a built-in gradient{}", word, hint);
}

} // namespace

Gradient load_gradient(const std::string& text, const AssetSource& source) {
    const auto builtins = embedded_in(builtin_folder);
    if (const auto builtin = builtins.find(lowercase(trim(text))); builtin != builtins.end())
        return parse_stops(builtin->second);
    if (is_godot_resource(text))
        return load_godot_gradient(resolve(source.base, text), "", source);
    if (const size_t mark = text.rfind('#'); is_godot_resource(text.substr(0, mark)))
        return load_godot_gradient(resolve(source.base, text.substr(0, mark)), text.substr(mark + 1), source);
    if (names_file(text, source)) {
        const std::string path = resolve(source.base, text);
        return read_asset(path, source,
                          [&](const std::string& bytes) { return parse_gradient_file(path, bytes); });
    }
    if (text.find_first_of("#,@") == std::string::npos && !to_color(text))
        fail_unknown(text);
    if (const std::string_view first = split(text, ',')[0];
        builtins.contains(lowercase(first)) && !to_color(first))
        fail("'{}' is a whole gradient, not a colour; for variants, give --vary each as a word of its own",
             first);
    refuse_decimal_channels(text);
    return parse_stops(text);
}

std::vector<std::string> builtin_gradients() {
    std::vector<std::string> names;
    for (const auto& [name, stops] : embedded_in(builtin_folder))
        names.push_back(name);
    return names;
}

} // namespace fragbake
