#include "chain/lowering/state.hpp"

namespace fragbake {
namespace {

bool is_field(Lowering& state, NodeId id) {
    return state.builder[id].kind == Kind::field;
}

// `grow`, `stroke` and `invert`, in that order.
NodeId shaped(Lowering& state, const Pass& pass, NodeId mask) {
    GraphBuilder& builder = state.builder;
    const double grow = length_of(state, pass["grow"]);
    const double stroke = length_of(state, pass["stroke"]);
    if (grow != 0 || stroke > 0) {
        mask = builder.step("grow", field_of(state, mask), {{"grow", vec(grow)}, {"stroke", vec(stroke)}});
        builder.pass_on_distance(mask, std::abs(grow) + stroke / 2);
    }
    if (pass["invert"].number() != 0)
        mask = builder.step(is_field(state, mask) ? "invert-field" : "invert-coverage", mask);
    return mask;
}

} // namespace

NodeId field_of(Lowering& state, NodeId mask) {
    return is_field(state, mask) ? mask : state.builder.measure(mask, {.border = Border::extend});
}

NodeId coverage_of(Lowering& state, const Mask& mask) {
    GraphBuilder& builder = state.builder;
    if (!is_field(state, mask.node) && mask.hard)
        return builder.step("harden", mask.node);
    if (!is_field(state, mask.node) && mask.feather == 0)
        return mask.node;
    const NodeId field = field_of(state, mask.node);
    builder.need_distance(field, std::max(1.0, mask.feather) / 2);
    return builder.step("cover", field, {{"feather", vec(mask.feather)}, {"hard", Constant{int(mask.hard)}}});
}

Mask joined_mask(Lowering& state, const Pass& pass, Mask own) {
    GraphBuilder& builder = state.builder;
    own.node = shaped(state, pass, own.node);
    Mask joined = own;
    if (const std::optional<Mask> earlier = state.mask) {
        const Constant op{int(pass["op"].number())};
        const double smooth = length_of(state, pass["smooth"]);
        const bool keeps_fields = !pass.is("op", "add") && !pass.is("op", "multiply");
        if (keeps_fields && (smooth > 0 || (is_field(state, earlier->node) && is_field(state, own.node)))) {
            joined = {builder.step(
                          "join-fields", field_of(state, earlier->node),
                          {{"other", Link{field_of(state, own.node)}}, {"op", op}, {"smooth", vec(smooth)}}),
                      std::max(earlier->feather, own.feather), earlier->hard || own.hard};
            builder.pass_on_distance(joined.node, 2 * smooth);
        } else {
            joined = {builder.step("join-coverages", coverage_of(state, *earlier),
                                   {{"other", Link{coverage_of(state, own)}}, {"op", op}})};
        }
    }
    if (pass.given("feather"))
        joined.feather = length_of(state, pass["feather"]);
    if (pass.given("edge"))
        joined.hard = pass.is("edge", "hard");
    return joined;
}

Mask lower_mask(Lowering& state, const Pass& pass) {
    // A mask that was put aside comes back as it was, so that a field stays one.
    const Mask* named = named_mask(state, pass["from"]);
    if (named != nullptr && !pass.has("threshold") && state.builder[named->node].size == state.size())
        return *named;
    if (named != nullptr)
        return {apply_kernel(state, pass, {{"channel", Constant{0}}})};
    return {apply_kernel(state, pass)};
}

} // namespace fragbake
