#include "chain/lowering/state.hpp"
#include "support/error.hpp"

namespace fragbake {
namespace {

NodeId lower_dissolve(Lowering& state, const Pass& pass) {
    if (state.mask)
        return apply_kernel(state, pass);
    AssetLibrary none;
    const PassCall noise{
        "noise", {{"scale", {pass["scale"].text}}, {"seed", {pass["seed"].text}}, {"octaves", {"2"}}}};
    return apply_kernel(state, pass,
                        {{"mask", Link{apply_kernel(state, bind_chain({noise}, none).passes[0])}}});
}

NodeId lower_own_result(Lowering& state, const Pass& pass) {
    // Most passes are their kernel and nothing more.
    static const std::map<std::string, NodeId (*)(Lowering&, const Pass&)> special{
        {"bleed", lower_bleed},
        {"blur", lower_blur},
        {"dissolve", lower_dissolve},
        {"glow", lower_glow},
        {"gradient-map", lower_gradient_map},
        {"index", lower_index},
        {"outline", lower_outline},
        {"pad", lower_pad},
        {"remap", lower_remap},
        {"resize", lower_resize},
        {"sdf", lower_sdf},
        {"shader", lower_shader},
        {"shadow", lower_shadow},
        {"silhouette", lower_silhouette},
        {"swap", lower_swap},
        {"toon", lower_toon},
    };
    const auto found = special.find(pass.name);
    return found == special.end() ? apply_kernel(state, pass) : found->second(state, pass);
}

bool takes_input(const Kernel& kernel, std::string_view name) {
    const Param* param = find_param(kernel.params, name);
    return param != nullptr && param->is_input;
}

void lower_mask_pass(Lowering& state, const Pass& pass) {
    state.mask = joined_mask(
        state, pass, pass.name == "mask" ? lower_mask(state, pass) : Mask{lower_own_result(state, pass)});
    if (!pass.as.empty())
        state.named[pass.as] = *std::exchange(state.mask, std::nullopt);
}

void lower_image_pass(Lowering& state, const Pass& pass) {
    GraphBuilder& builder = state.builder;
    const std::optional<TargetPalette> palette = builder.graph.palette;
    NodeId result = lower_own_result(state, pass);
    if (state.mask && !takes_input(*pass.kernel, "mask") && !takes_input(*pass.kernel, "d")) {
        const NodeId everywhere = result;
        result =
            builder.step("confine", state.image,
                         {{"changed", Link{everywhere}}, {"mask", Link{coverage_of(state, *state.mask)}}});
        builder[result].data = builder[everywhere].data;
        if (builder.alpha_source(everywhere) == builder.alpha_source(state.image))
            builder.keeps_alpha_of(result, state.image);
    }
    state.mask.reset();
    if (pass.as.empty()) {
        state.image = result;
    } else {
        state.named[pass.as] = result;
        builder.graph.palette = palette;
    }
}

} // namespace

Graph lower(const std::vector<Pass>& passes, Canvas canvas) {
    Lowering state{canvas};
    for (const Pass& pass : passes)
        within(pass.place, [&] {
            (pass.kernel->makes == Kind::image ? lower_image_pass : lower_mask_pass)(state, pass);
        });
    const NodeId output = state.mask ? coverage_of(state, *state.mask) : state.image;
    Graph graph = std::move(state.builder.graph);
    graph.output = output;
    graph.nodes[output].data |= graph.nodes[output].kind != Kind::image;
    if (graph.nodes[output].data)
        graph.palette.reset();
    return graph;
}

} // namespace fragbake
