#include "chain/lowering/state.hpp"
#include "support/error.hpp"

#include <cmath>

namespace fragbake {
namespace {

bool holds_colors(const Node& node) {
    return node.kind == Kind::image && !node.data;
}

// The result of moving pixels about is the same sort of thing as its source.
NodeId like(GraphBuilder& builder, NodeId source, NodeId result) {
    builder[result].kind = builder[source].kind;
    builder[result].data = builder[source].data;
    return result;
}

NodeId resampled(GraphBuilder& builder, NodeId image, std::vector<Resampling::Round> rounds,
                 bool keeps_hidden) {
    const bool colors = holds_colors(builder[image]);
    for (const Resampling::Round& round : rounds)
        checked_size(round.across.size, round.down.size);
    const Size size{rounds.back().across.size, rounds.back().down.size};
    const Resample operation{{std::move(rounds), colors, colors && keeps_hidden}};
    return like(builder, image, builder.add({.operation = operation, .pixel = image, .size = size}));
}

std::vector<Resampling::Round> gaussian_rounds(Size size, double sigma) {
    using enum Weighting;
    const int step = int(sigma / 1.25);
    if (step < 2)
        return {{{gaussian, size.width, 1, 0, sigma}, {gaussian, size.height, 1, 0, sigma}}};
    // A wide blur is smooth, so it is computed at every `step`-th pixel and interpolated, which makes its
    // cost independent of the radius. The spline blurs by a variance of step^2 / 3 itself, and reads two
    // samples beyond each side.
    const double rest = std::sqrt(sigma * sigma - step * step / 3.0);
    const auto reduce = [&](int side) {
        return Sweep{gaussian, (side + step - 1) / step + 4, double(step), -2.0 * step, rest};
    };
    const auto enlarge = [&](int side) { return Sweep{spline, side, 1.0 / step, 2, 1}; };
    return {{reduce(size.width), reduce(size.height)}, {enlarge(size.width), enlarge(size.height)}};
}

// It draws even if the size stays, since whether a chain draws must not depend on the picture.
NodeId resized_to_nearest(GraphBuilder& builder, const Pass& pass, NodeId image, Size size) {
    const Size from = builder[image].size;
    const Window window{.scale_x = double(from.width) / size.width,
                        .scale_y = double(from.height) / size.height,
                        .grow_x = 1,
                        .grow_y = 1};
    const NodeId result =
        like(builder, image, builder.shade(pass.kernel, image, {{"image", Link{image, window}}}, size));
    builder[result].copies = true;
    return result;
}

void refuse_mask(const Lowering& state) {
    if (state.mask)
        fail("it changes the size, so a mask cannot confine it; move the mask after it, or put it aside with "
             "as=");
}

int whole_pixels(double length) {
    return int(std::lround(std::clamp(length, 0.0, 1e9)));
}

} // namespace

NodeId resized(GraphBuilder& builder, NodeId image, Size size, Weighting weighting) {
    const Size from = builder[image].size;
    builder.graph.depends_on_size = true;
    if (size == from)
        return image;
    const double scale_x = double(from.width) / size.width;
    const double scale_y = double(from.height) / size.height;
    // Floats cannot add up many thousand small weights, so a very deep reduction takes two rounds.
    constexpr double deepest = 1024;
    if (std::max(scale_x, scale_y) > deepest) {
        const auto halfway = [](int to, double scale) {
            return scale > deepest ? to * int(std::ceil(scale / deepest)) : to;
        };
        image = resized(builder, image, {halfway(size.width, scale_x), halfway(size.height, scale_y)},
                        Weighting::area);
        return resized(builder, image, size, weighting);
    }
    const auto sweep = [&](int to, double scale) {
        return Sweep{weighting, to, scale, 0, weighting == Weighting::area ? scale : std::max(1.0, scale)};
    };
    return resampled(builder, image, {{sweep(size.width, scale_x), sweep(size.height, scale_y)}}, false);
}

NodeId lower_resize(Lowering& state, const Pass& pass) {
    refuse_mask(state);
    if (pass.has("scale") == pass.has("size"))
        fail("it needs either scale= or size=");
    Vec4 wanted = pass.has("size") ? point_of(state, pass["size"]) : vec(0);
    if (pass.has("scale"))
        wanted =
            vec(pass["scale"].number() * state.size().width, pass["scale"].number() * state.size().height);
    if (wanted[0] <= 0 || wanted[1] <= 0)
        fail("the new size must be more than zero");
    const Size size =
        checked_size(std::max(1, whole_pixels(wanted[0])), std::max(1, whole_pixels(wanted[1])));
    if (pass.is("filter", "nearest"))
        return resized_to_nearest(state.builder, pass, state.image, size);
    return resized(state.builder, state.image, size,
                   pass.is("filter", "area") ? Weighting::area : Weighting::cubic);
}

NodeId lower_blur(Lowering& state, const Pass& pass) {
    const double sigma = length_of(state, pass["radius"]);
    constexpr double widest = 2048;
    if (sigma > widest)
        fail("a radius of {} is past the limit of {}", sigma, widest);
    if (sigma < 0.05)
        return state.image;
    return resampled(state.builder, state.image, gaussian_rounds(state.size(), sigma), true);
}

NodeId lower_pad(Lowering& state, const Pass& pass) {
    refuse_mask(state);
    GraphBuilder& builder = state.builder;
    const Value& amount = pass["size"];
    const Vec4 sides = amount.text.find_first_of(",x") == std::string::npos
                           ? vec(length_of(state, amount), length_of(state, amount))
                           : point_of(state, amount);
    const int64_t x = whole_pixels(sides[0]);
    const int64_t y = whole_pixels(sides[1]);
    const Size size = checked_size(state.size().width + 2 * x, state.size().height + 2 * y);
    const Arguments arguments{
        {"image", Link{state.image, Window{.move_x = double(-x), .move_y = double(-y)}}},
        {"size", vec(double(x), double(y))},
        {"mode", Constant{int(pass["mode"].number())}}};
    const NodeId result =
        like(builder, state.image, builder.shade(pass.kernel, state.image, arguments, size));
    builder[result].copies = true;
    return result;
}

} // namespace fragbake
