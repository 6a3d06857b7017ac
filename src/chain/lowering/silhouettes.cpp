#include "chain/lowering/state.hpp"
#include "support/error.hpp"

#include <cmath>

namespace fragbake {
namespace {

DistanceOptions with_silhouette_options(const Pass& pass, DistanceOptions options) {
    if (pass.has("threshold") && pass.has("border")) {
        options.threshold = float(pass["threshold"].number());
        options.border = Border(pass["border"].number());
    }
    return options;
}

NodeId silhouette_of(Lowering& state, NodeId image, DistanceOptions options) {
    // A mask that stands for an image has its shape in its one channel.
    options.from_alpha = state.builder[image].kind == Kind::image;
    return state.builder.measure(state.builder.alpha_source(image), options);
}

constexpr double backing_depth = 4.5; // how far `behind` in kernels/lib/behind.glsl looks inward

// Nothing shows behind an opaque pixel, so there its distance is not needed.
bool only_behind(const Lowering& state, const Pass& pass) {
    return !state.mask && pass.is("side", "outside");
}

// What the effects that go behind their subject need to know about it.
Arguments behind(Lowering& state, NodeId subject) {
    return {{"d", Link{subject}}, {"masked", Constant{int(state.mask.has_value())}}};
}

// Warns if the field is below `reach` anywhere outside `kept`.
void warn_if_beyond(Lowering& state, const Pass& pass, NodeId field, Rect kept, double reach) {
    if (!pass.is("border", "empty"))
        return;
    const std::string message =
        fmt::format("the frame cuts off the {}; make room with `-p pad size=N` before it", pass.name);
    const auto judge = [=](const Statistic& outside) -> std::optional<Finding> {
        constexpr double unnoticed = 0.25;
        if (outside.least < reach - unnoticed)
            return Finding{Finding::Weight::once_a_run, message};
        return std::nullopt;
    };
    state.builder.graph.probes.push_back({state.builder.reduce(field, kept), judge});
}

// The next pixel beyond the frame is one further from the subject than the nearest one on its rim.
void warn_if_cut_off(Lowering& state, const Pass& pass, NodeId field, double reach) {
    warn_if_beyond(state, pass, field, {1, 1, state.size().width - 2, state.size().height - 2}, reach - 1);
}

NodeId nearest_visible(GraphBuilder& builder, NodeId image, double radius) {
    return builder.add({.operation = TakeNearest{float(radius)},
                        .pixel = image,
                        .size = builder[image].size,
                        .copies = true});
}

} // namespace

NodeId subject_of(Lowering& state, const Pass& pass, double reach, DistanceOptions options) {
    options = with_silhouette_options(pass, options);
    GraphBuilder& builder = state.builder;
    NodeId field = 0;
    if (!state.mask)
        field = silhouette_of(state, state.image, options);
    else if (builder[state.mask->node].kind != Kind::field)
        field =
            builder.measure(state.mask->hard ? coverage_of(state, *state.mask) : state.mask->node, options);
    else if (options.metric != Metric::round)
        field = builder.measure(coverage_of(state, {state.mask->node, 0, state.mask->hard}), options);
    else
        field = state.mask->node;
    builder.need_distance(field, reach);
    return field;
}

NodeId lower_silhouette(Lowering& state, const Pass& pass) {
    return silhouette_of(state, image_of(state, pass, pass["from"]), with_silhouette_options(pass, {}));
}

NodeId lower_outline(Lowering& state, const Pass& pass) {
    state.builder.graph.depends_on_pixel_art |= !state.mask && !pass.is("edge", "smooth");
    const bool pixel_art = state.canvas.pixel_art && !state.mask;
    const bool hard = pass.is("edge", "hard") || (pass.is("edge", "auto") && pixel_art);
    const double width = length_of(state, pass["width"]);
    const double outward = pass.is("side", "outside") ? width : pass.is("side", "center") ? width / 2 : 0;

    const NodeId subject = subject_of(state, pass, std::max(width + 0.5, hard ? 0 : backing_depth),
                                      {.metric = Metric(pass["shape"].number()),
                                       .subpixel = !(hard && pixel_art),
                                       .skips_solid = only_behind(state, pass)});
    if (!pass.is("side", "inside"))
        warn_if_cut_off(state, pass, subject, hard || outward == 0 ? outward : outward + 0.5);
    Arguments inputs = behind(state, subject);
    inputs.emplace("hard", Constant{int(hard)});
    return apply_kernel(state, pass, inputs);
}

NodeId lower_glow(Lowering& state, const Pass& pass) {
    const double radius = length_of(state, pass["radius"]);
    const NodeId subject =
        subject_of(state, pass, radius + backing_depth, {.skips_solid = only_behind(state, pass)});
    if (pass.is("side", "outside"))
        warn_if_cut_off(state, pass, subject, radius);
    return apply_kernel(state, pass, behind(state, subject));
}

NodeId lower_shadow(Lowering& state, const Pass& pass) {
    const double reach = length_of(state, pass["blur"]) + 0.5;
    const Vec4 offset = point_of(state, pass["offset"]);
    const NodeId subject = subject_of(state, pass, reach + backing_depth);
    const Window window{.move_x = -offset[0], .move_y = -offset[1], .grow_x = 1, .grow_y = 1};
    const NodeId moved = state.builder.step(
        "sample-field", subject,
        {{"image", Link{subject, window}}, {"scale", vec(1)}, {"move", vec(-offset[0], -offset[1])}});
    // The offset may move some of it out of the frame, and the blur may spread it there from any side.
    const Size size = state.size();
    warn_if_beyond(state, pass, subject, {-int(offset[0]), -int(offset[1]), size.width, size.height}, reach);
    warn_if_cut_off(state, pass, subject, reach - std::max(std::abs(offset[0]), std::abs(offset[1])));
    Arguments inputs = behind(state, subject);
    inputs.emplace("moved", Link{moved});
    return apply_kernel(state, pass, inputs);
}

NodeId lower_sdf(Lowering& state, const Pass& pass) {
    GraphBuilder& builder = state.builder;
    const double spread = length_of(state, pass["spread"]);
    const int factor = int(pass["downscale"].number());
    const Size size{(state.size().width + factor - 1) / factor, (state.size().height + factor - 1) / factor};

    NodeId field = subject_of(state, pass, factor > 1 ? spread + 1 : spread);
    if (!state.mask)
        warn_if_cut_off(state, pass, field, spread);
    if (factor > 1) {
        const Window window{.scale_x = double(factor), .scale_y = double(factor), .grow_x = 1, .grow_y = 1};
        field =
            builder.step("sample-field", field,
                         {{"image", Link{field, window}}, {"scale", vec(factor)}, {"move", vec(0)}}, size);
    }
    Arguments arguments{{"d", Link{field}}, {"spread", vec(spread)}};
    const bool gray = pass.is("channel", "gray");
    if (!gray)
        arguments.emplace(
            "colors",
            Link{nearest_visible(builder, resized(builder, state.image, size, Weighting::area), far_away)});
    const NodeId result = builder.shade(pass.kernel, field, arguments);
    builder[result].kind = gray ? Kind::coverage : Kind::image;
    builder[result].data = gray;
    return result;
}

NodeId lower_bleed(Lowering& state, const Pass& pass) {
    const double radius = pass.has("radius") ? length_of(state, pass["radius"]) : far_away;
    return apply_kernel(state, pass,
                        {{"nearest", Link{nearest_visible(state.builder, state.image, radius)}}});
}

} // namespace fragbake
