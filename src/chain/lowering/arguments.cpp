#include "chain/lowering/state.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <cmath>

namespace fragbake {
namespace {

double pixels(Lowering& state, Quantity quantity, int whole) {
    state.builder.graph.depends_on_size |= quantity.percent;
    return quantity.of(whole);
}

const std::variant<NodeId, Mask>& look_up(Lowering& state, const std::string& name) {
    const auto found = state.named.find(name);
    if (found != state.named.end())
        return found->second;
    std::vector<std::string> names{"@image"};
    for (const auto& [known, value] : state.named)
        names.push_back("@" + known);
    fail("no earlier pass says as={}{}", name, suggestion("@" + name, names));
}

Table table_of_points(Lowering& state, const Value& value) {
    std::vector<Vec4> points;
    for (size_t i = 0; i < value.numbers.size(); i += 2)
        points.push_back(point_of(state, {.numbers = {value.numbers[i], value.numbers[i + 1]}}));
    return make_table(points, points.size());
}

Argument argument_of(Lowering& state, const Pass& pass, const Param& param, const Value& value) {
    switch (param.type) {
    case ParamType::toggle:
    case ParamType::choice: return Constant{int(value.number())};
    case ParamType::integer: return vec(std::fmod(value.number(), 65536), std::trunc(value.number() / 65536));
    case ParamType::length: return vec(length_of(state, value));
    case ParamType::point: return point_of(state, value);
    case ParamType::points: return table_of_points(state, value);
    case ParamType::gradient:
    case ParamType::palette:
    case ParamType::lut: return value.table;
    case ParamType::image: return Link{image_of(state, pass, value)};
    case ParamType::channel:
        if (value.numbers.empty())
            return Link{state.builder.step("channel", image_of(state, pass, value),
                                           {{"index", Constant{value.channel}}})};
        [[fallthrough]];
    default: {
        Vec4 numbers{};
        std::ranges::transform(value.numbers, numbers.begin(), [](Quantity q) { return float(q.amount); });
        return numbers;
    }
    }
}

// The inputs that any kernel may declare.
Argument standard_input(Lowering& state, const Pass& pass, const Param& input) {
    if (input.name == "image" && input.type == ParamType::source) {
        const double radius = pass.kernel->reads == Reach::frame
                                  ? largest_side
                                  : std::abs(length_of(state, pass[pass.kernel->radius]));
        return Link{state.image, Window{.grow_x = radius, .grow_y = radius}};
    }
    if (input.name == "d" && input.type == ParamType::scalar)
        return Link{subject_of(state, pass, far_away)};
    if (input.name != "mask" || input.type != ParamType::scalar)
        fail("unknown input '{}': a kernel may ask for `scalar mask` and `scalar d`", input.name);
    if (state.mask)
        return Link{coverage_of(state, *state.mask)};
    if (!input.fallback)
        fail("it needs a mask; put a mask pass such as `circle` or `color-mask` before it");
    return vec(parse_number(*input.fallback));
}

} // namespace

double length_of(Lowering& state, const Value& value) {
    return pixels(state, value.numbers.at(0), std::min(state.size().width, state.size().height));
}

Vec4 point_of(Lowering& state, const Value& value) {
    return vec(pixels(state, value.numbers.at(0), state.size().width),
               pixels(state, value.numbers.at(1), state.size().height));
}

const Mask* named_mask(Lowering& state, const Value& value) {
    return value.reference.empty() || value.reference == "image"
               ? nullptr
               : std::get_if<Mask>(&look_up(state, value.reference));
}

NodeId node_of(Lowering& state, const Value& value) {
    if (value.reference.empty())
        return state.builder.add({.operation = ReadAsset{value.image}, .size = value.image.size});
    if (value.reference == "image")
        return state.image;
    const Mask* mask = named_mask(state, value);
    return mask != nullptr ? coverage_of(state, *mask) : std::get<NodeId>(look_up(state, value.reference));
}

NodeId image_of(Lowering& state, const Pass& pass, const Value& value) {
    GraphBuilder& builder = state.builder;
    const Size size = state.size();
    const auto placed = [&](NodeId id, Size at) {
        return builder.add({.operation = Place{pass.place + ": " + value.text},
                            .pixel = id,
                            .kind = builder[id].kind,
                            .size = at,
                            .copies = true});
    };
    const auto stretched = [&](NodeId id, Size to) { return resized(builder, id, to, Weighting::linear); };

    if (value.animated && !pass.is("fit", "none"))
        fail("{} is an animation, which takes no fit=: it needs the input's size and number of frames",
             value.text);
    const NodeId id = node_of(state, value);
    const Size own = builder[id].size;
    const bool is_file = value.reference.empty();
    builder.graph.depends_on_size |= is_file;
    if (own == size && !(is_file && pass.is("fit", "stretch")))
        return id;
    if (is_file && own == state.canvas.sheet && size == state.canvas.frame && !pass.is("fit", "frame"))
        return placed(id, size);
    if (pass.is("fit", "tile"))
        return builder.step(
            "tile", id, {{"image", Link{id, Window{.grow_x = largest_side, .grow_y = largest_side}}}}, size);
    if (pass.is("fit", "stretch") && is_file)
        return stretched(placed(stretched(id, state.canvas.sheet), state.canvas.frame), size);
    return pass.is("fit", "none") ? placed(id, size) : stretched(id, size);
}

NodeId apply_kernel(Lowering& state, const Pass& pass, Arguments inputs) {
    for (const Param& member : pass.kernel->members) {
        if (inputs.contains(member.name))
            continue;
        if (pass.has(member.name))
            inputs.emplace(member.name, argument_of(state, pass, member, pass[member.name]));
        else if (member.is_input && !member.optional)
            inputs.emplace(member.name, standard_input(state, pass, member));
    }
    const NodeId id = state.builder.shade(pass.kernel, state.image, std::move(inputs));
    state.builder[id].bounded = pass.kernel->makes == Kind::image;
    return id;
}

} // namespace fragbake
