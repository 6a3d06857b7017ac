#include "kernel/uniform_value.hpp"

#include "assets/palette.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <cmath>

namespace fragbake {
namespace {

std::optional<double> to_component(std::string_view text) {
    const std::string word = lowercase(text);
    return word == "true" ? 1 : word == "false" ? 0 : to_number(text);
}

bool spells_colors(const UniformShape& shape, const std::vector<std::string_view>& parts) {
    if (shape.whole || shape.components < 3 || shape.components > 4)
        return false;
    // 000000 is a number too, so the uniform's hint decides.
    const auto is_color = [](std::string_view part) { return to_color(part).has_value(); };
    const auto is_number = [](std::string_view part) { return to_number(part).has_value(); };
    if (shape.color && (shape.elements > 0 || parts.size() == 1) && std::ranges::all_of(parts, is_color))
        return true;
    return (shape.elements > 0 || parts.size() == 1) && !std::ranges::all_of(parts, is_number);
}

} // namespace

std::vector<Quantity> parse_uniform_numbers(const UniformShape& shape, const std::string& text,
                                            const AssetSource& source) {
    const std::vector<std::string_view> parts = split(text, ',');
    const auto components = size_t(shape.components);
    std::vector<Quantity> numbers;
    if (spells_colors(shape, parts)) {
        for (const Color color : shape.elements > 0 ? load_palette(text, source) : Palette{parse_color(text)})
            for (size_t i = 0; i < components; ++i)
                numbers.push_back({to_vec4(color)[i]});
    } else {
        for (const std::string_view part : parts) {
            const std::optional<double> number = to_component(part);
            if (!number || (shape.whole && *number != std::trunc(*number)))
                fail("'{}' is not a {}number", part, shape.whole ? "whole " : "");
            numbers.push_back({*number});
        }
    }
    if (shape.elements == 0 && numbers.size() == 1 && components <= 4)
        numbers.resize(components, numbers[0]);
    if (shape.elements == 0 && numbers.size() == 3 && components == 4 && shape.color)
        numbers.push_back({1});
    if (shape.elements == 0 && numbers.size() != components)
        fail("it needs {} numbers, and has {}", components, numbers.size());
    if (numbers.size() % components != 0)
        fail("each element needs {} numbers, and there are {} in all", components, numbers.size());
    if (shape.elements > 0 && numbers.size() > components * size_t(shape.elements))
        fail("it holds {}, and {} are given", counted(size_t(shape.elements), "element"),
             numbers.size() / components);
    return numbers;
}

} // namespace fragbake
