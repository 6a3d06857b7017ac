#include "chain/lowering/state.hpp"
#include "support/error.hpp"

#include <cmath>

namespace fragbake {
namespace {

// One axis of a separable filter. Output position `p` lies at `p * scale + move` of the input.
struct Sweep {
    std::string_view filter;
    int size = 0;
    double scale = 1;
    double move = 0;
    double width = 1; // the filter's unit, in input pixels
};

double support_of(const Sweep& sweep) {
    if (sweep.filter == "area")
        return sweep.width / 2 + 0.5;
    return sweep.width * (sweep.filter == "linear" ? 1 : sweep.filter == "gaussian" ? 3.25 : 2);
}

bool holds_colors(const Node& node) {
    return node.kind == Kind::image && !node.data;
}

// The result of moving pixels about is the same sort of thing as its source.
NodeId like(GraphBuilder& builder, NodeId source, NodeId result) {
    builder[result].kind = builder[source].kind;
    builder[result].data = builder[source].data;
    return result;
}

// Runs the sweeps along x and y in turn. Colours are weighted by alpha from before the first to after the
// last.
NodeId swept(GraphBuilder& builder, NodeId image, const std::vector<Sweep>& sweeps) {
    const bool weighted = holds_colors(builder[image]);
    for (size_t i = 0; i < sweeps.size(); ++i) {
        const Sweep& sweep = sweeps[i];
        const bool vertical = i % 2 == 1;
        const double support = support_of(sweep);
        const Size from = builder[image].size;
        const Window window =
            vertical ? Window{.scale_y = sweep.scale, .move_y = sweep.move, .grow_y = support + 1}
                     : Window{.scale_x = sweep.scale, .move_x = sweep.move, .grow_x = support + 1};
        Arguments arguments{{"image", Link{image, window}},
                            {"vertical", Constant{int(vertical)}},
                            {"filter", choice_of("sweep", "filter", sweep.filter)},
                            {"scale", vec(sweep.scale)},
                            {"move", vec(sweep.move)},
                            {"width", vec(sweep.width)},
                            {"support", vec(support)},
                            {"weigh", Constant{int(weighted && i == 0)}},
                            {"unweigh", Constant{int(weighted && i + 1 == sweeps.size())}}};
        constexpr int most_unrolled = 24;
        if (const int taps = int(std::ceil(2 * support)); taps <= most_unrolled)
            arguments.emplace("taps", Constant{taps});
        const Size to =
            vertical ? checked_size(from.width, sweep.size) : checked_size(sweep.size, from.height);
        image = like(builder, image, builder.step("sweep", image, arguments, to));
    }
    builder[image].bounded = true;
    return image;
}

std::vector<Sweep> gaussian_sweeps(Size size, double sigma) {
    const int step = int(sigma / 1.25);
    if (step < 2)
        return {{"gaussian", size.width, 1, 0, sigma}, {"gaussian", size.height, 1, 0, sigma}};
    // A wide blur is smooth, so it is computed at every `step`-th pixel and interpolated, which makes its
    // cost independent of the radius. The spline blurs by a variance of step^2 / 3 itself, and reads two
    // samples beyond each side.
    const double rest = std::sqrt(sigma * sigma - step * step / 3.0);
    const auto down = [&](int side) {
        return Sweep{"gaussian", (side + step - 1) / step + 4, double(step), -2.0 * step, rest};
    };
    const auto up = [&](int side) { return Sweep{"spline", side, 1.0 / step, 2, 1}; };
    return {down(size.width), down(size.height), up(size.width), up(size.height)};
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

NodeId resized(GraphBuilder& builder, NodeId image, Size size, std::string_view filter) {
    const Size from = builder[image].size;
    builder.graph.depends_on_size = true;
    if (size == from)
        return image;
    const double scale_x = double(from.width) / size.width;
    const double scale_y = double(from.height) / size.height;
    if (filter == "nearest") {
        const Arguments arguments{
            {"image", Link{image, Window{.scale_x = scale_x, .scale_y = scale_y, .grow_x = 1, .grow_y = 1}}}};
        const NodeId result =
            like(builder, image, builder.shade(builtin_pass("resize"), image, arguments, size));
        builder[result].copies = true;
        return result;
    }
    // A sweep's window has to fit one texture, so a very deep reduction takes two rounds.
    constexpr double deepest = 1024;
    if (std::max(scale_x, scale_y) > deepest) {
        const auto halfway = [](int to, double scale) {
            return scale > deepest ? to * int(std::ceil(scale / deepest)) : to;
        };
        image =
            resized(builder, image, {halfway(size.width, scale_x), halfway(size.height, scale_y)}, "area");
        return resized(builder, image, size, filter);
    }
    const auto sweep = [&](int to, double scale) {
        return Sweep{filter, to, scale, 0, filter == "area" ? scale : std::max(1.0, scale)};
    };
    return swept(builder, image, {sweep(size.width, scale_x), sweep(size.height, scale_y)});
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
    const Param& filter = *find_param(pass.kernel->params, "filter");
    return resized(state.builder, state.image, size, filter.choices[size_t(pass["filter"].number())]);
}

NodeId lower_blur(Lowering& state, const Pass& pass) {
    const double sigma = length_of(state, pass["radius"]);
    constexpr double widest = 2048;
    if (sigma > widest)
        fail("a radius of {} is past the limit of {}", sigma, widest);
    if (sigma < 0.05)
        return state.image;
    GraphBuilder& builder = state.builder;
    const NodeId blurred = swept(builder, state.image, gaussian_sweeps(state.size(), sigma));
    return holds_colors(builder[blurred])
               ? builder.step("keep-hidden", blurred, {{"before", Link{state.image}}})
               : blurred;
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
