#include "kernel/value.hpp"

#include "assets/gradient.hpp"
#include "assets/lut.hpp"
#include "assets/palette.hpp"
#include "codec/file_types.hpp"
#include "kernel/uniform_value.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <climits>

namespace fragbake {
namespace {

constexpr size_t most_points = 16384;

Quantity parse_quantity(std::string_view text) {
    text = trim(text);
    const bool percent = text.ends_with('%');
    const size_t unit = percent ? 1 : lowercase(text).ends_with("px") ? 2 : 0;
    const auto amount = to_number(text.substr(0, text.size() - unit));
    constexpr double farthest = 1e7; // its square still fits a float with room to spare
    if (!amount || std::abs(*amount) > farthest)
        fail("'{}' is not a length (pixels, or a percentage, up to {:.0f})", text, farthest);
    return {*amount, percent};
}

std::vector<Quantity> parse_numbers(const Param& param, const std::string& text) {
    std::vector<Quantity> numbers;
    switch (param.type) {
    case ParamType::length: return {parse_quantity(text)};
    case ParamType::integer: return {{double(parse_integer(text, INT_MIN, INT_MAX))}};
    case ParamType::point: {
        const std::string pair = replace_all(replace_all(lowercase(text), "px", ""), "x", ",");
        for (const std::string_view part : split(pair, ','))
            numbers.push_back(parse_quantity(part));
        if (numbers.size() > 2)
            fail("'{}' is not a pair such as 16,50%", text);
        return {numbers.front(), numbers.back()};
    }
    case ParamType::points:
        for (const std::string_view part : words(text, ", \t\n"))
            numbers.push_back(parse_quantity(part));
        if (numbers.size() % 2 != 0 || numbers.size() < 6 || numbers.size() > 2 * most_points)
            fail("it needs from 3 to {} x,y pairs, and has {}", most_points,
                 counted(numbers.size(), "number"));
        return numbers;
    case ParamType::vector:
        for (const std::string_view part : split(text, ','))
            numbers.push_back({parse_number(part)});
        if (numbers.size() != 3)
            fail("'{}' is not three numbers, x,y,z", text);
        return numbers;
    default: return {{parse_number(text)}};
    }
}

void check_range(const Param& param, const std::vector<Quantity>& numbers) {
    for (const Quantity& number : numbers)
        if (param.range && (number.amount < param.range->least || number.amount > param.range->most))
            fail("{} is outside the range {} to {}", number.amount, param.range->least, param.range->most);
}

// Three entries a segment: where it starts and how steep it is, its first colour, and its last.
Table gradient_table(const Gradient& knots) {
    std::vector<Vec4> entries;
    for (size_t i = 1; i < knots.size(); ++i) {
        const Knot& start = knots[i - 1];
        const Knot& end = knots[i];
        if (end.offset - start.offset > 1e-12F)
            entries.insert(entries.end(),
                           {{start.offset, 1 / (end.offset - start.offset)}, start.color, end.color});
        else if (i + 1 == knots.size())
            entries.insert(entries.end(), {{end.offset}, end.color, end.color});
    }
    return make_table(entries, entries.size() / 3);
}

// Each of the two tables has its range in two entries, with its size beside the lower end; then their rows.
Table lut_table(const Lut& lut) {
    std::vector<Vec4> entries;
    for (const LutTable* table : {&lut.curves, &lut.cube})
        entries.insert(
            entries.end(),
            {{table->least[0], table->least[1], table->least[2], float(table->size)}, table->most});
    for (const LutTable* table : {&lut.curves, &lut.cube})
        entries.insert(entries.end(), table->entries.begin(), table->entries.end());
    return make_table(entries, entries.size());
}

void load_image(Value& value, const std::string& text, const AssetSource& source) {
    if (text.starts_with('@') && !is_file(resolve(source.base, text))) {
        value.reference = text.substr(1);
        if (value.reference.empty())
            fail("'@' needs a name after it");
        return;
    }
    value.text = resolve(source.base, text);
    const Picture picture = within(value.text, [&] { return decode(source.read(value.text)); });
    value.image = flatten(picture.raster);
    value.animated = picture.frame_count() > 1;
}

void load_channel(Value& value, std::string text, const AssetSource& source) {
    if (const auto number = to_number(text)) {
        if (*number < 0 || *number > 1)
            fail("{} is outside the range 0 to 1", text);
        value.numbers = {{*number}};
        return;
    }
    if (text.size() > 2 && text[text.size() - 2] == ':') {
        value.channel = int(position_among({"r", "g", "b", "a"}, text.substr(text.size() - 1)));
        text.resize(text.size() - 2);
    }
    load_image(value, text, source);
}

void load_texture(Value& value, std::string text, const AssetSource& source) {
    static const std::vector<std::string> known{"nearest", "linear", "mipmap", "repeat", "clamp"};
    for (size_t colon = text.rfind(':');
         colon != std::string::npos && std::ranges::count(known, text.substr(colon + 1)) > 0;
         colon = text.rfind(':')) {
        value.suffixes.insert(value.suffixes.begin(), text.substr(colon + 1));
        text.resize(colon);
    }
    if (text.starts_with('@') || file_type_of(text) != nullptr)
        load_image(value, text, source);
    else
        value.table = gradient_table(load_gradient(text, source));
}

} // namespace

Table make_table(const std::vector<Vec4>& entries, size_t count) {
    const int size = std::max(1, int(entries.size()));
    const Image texels =
        blank_image({std::min(size, table_width), (size + table_width - 1) / table_width}, rgba_float);
    std::ranges::copy(entries, texels.row<Vec4>(0));
    return {texels, int(count)};
}

bool reads_files(ParamType type) {
    return type >= ParamType::gradient && type <= ParamType::texture && type != ParamType::text;
}

Value parse_value(const Param& param, const std::string& text, const AssetSource& source) {
    if (trim(text).empty())
        fail("it needs a value");
    Value value{text};
    switch (param.type) {
    case ParamType::toggle: value.numbers = {{double(position_among({"false", "true"}, text))}}; break;
    case ParamType::choice: value.numbers = {{double(position_among(param.choices, text))}}; break;
    case ParamType::color:
    case ParamType::color_key:
        for (const float channel : to_vec4(parse_color(text)))
            value.numbers.push_back({channel});
        if (param.type == ParamType::color_key && !spells_alpha(text))
            value.numbers[3].amount = -1;
        break;
    case ParamType::gradient: value.table = gradient_table(load_gradient(text, source)); break;
    case ParamType::lut: value.table = lut_table(load_lut(text, source)); break;
    case ParamType::palette: {
        value.palette = load_palette(text, source);
        std::vector<Vec4> entries(value.palette.size());
        std::ranges::transform(value.palette, entries.begin(), to_vec4);
        value.table = make_table(entries, entries.size());
        break;
    }
    case ParamType::image: load_image(value, text, source); break;
    case ParamType::channel: load_channel(value, text, source); break;
    case ParamType::file: value.text = resolve(source.base, text); break;
    case ParamType::text: break;
    case ParamType::texture: load_texture(value, text, source); break;
    case ParamType::numbers:
        value.numbers = parse_uniform_numbers(param.shape, text, source);
        check_range(param, value.numbers);
        break;
    default: value.numbers = parse_numbers(param, text); check_range(param, value.numbers);
    }
    return value;
}

} // namespace fragbake
