#include "chain/lowering/state.hpp"

namespace fragbake {
namespace {

using Content = Sampler::Content;

NodeId plain_texture(Lowering& state, Content content) {
    const Color color = content == Content::white         ? Color{255, 255, 255}
                        : content == Content::flat_normal ? Color{128, 128, 255}
                        : content == Content::black       ? Color{0, 0, 0}
                                                          : Color{0, 0, 0, 0};
    return state.builder.add({.operation = ReadAsset{image_of(std::vector{color}, rgba8)}, .size = {1, 1}});
}

// A texture keeps its own size, unless the pass says how to fit it or it is cut into the sheet's frames.
NodeId given_texture(Lowering& state, const Pass& pass, const Value& value) {
    if (value.table.count > 0)
        return state.builder.step("ramp", 0, {{"gradient", value.table}},
                                  Size{pass.kernel->foreign->gradient_width, 1});
    const bool like_sheet =
        value.animated || (value.image.size == state.canvas.sheet && state.size() == state.canvas.frame);
    return like_sheet || !pass.is("fit", "none") ? image_of(state, pass, value) : node_of(state, value);
}

// The last word is that of the value's own suffixes; then come the hints, and then the pass's options. For
// the image itself the options go before the hints, which only hold the dialect's default.
Sampling sampling_of(const Pass& pass, const Sampler& sampler, const Value* value) {
    const bool is_image = sampler.content == Content::image;
    const bool is_smooth = sampler.content == Content::screen || (value != nullptr && value->table.count > 0);
    Sampling sampling{is_smooth || !pass.is("filter", "nearest"), !is_smooth && pass["repeat"].number() != 0,
                      !is_smooth && pass.is("filter", "mipmap"), sampler.upside_down};
    if (sampler.linear && !(is_image && pass.given("filter"))) {
        sampling.linear = *sampler.linear;
        sampling.mipmaps = sampler.mipmaps;
    }
    sampling.repeat = sampler.repeat.value_or(sampling.repeat);
    for (const std::string& suffix : value != nullptr ? value->suffixes : std::vector<std::string>()) {
        if (suffix == "repeat" || suffix == "clamp") {
            sampling.repeat = suffix == "repeat";
        } else {
            sampling.linear = suffix != "nearest";
            sampling.mipmaps = suffix == "mipmap";
        }
    }
    return sampling;
}

SampledImage texture_for(Lowering& state, const Pass& pass, const Sampler& sampler) {
    const Value* value = pass.has(sampler.param) ? &pass[sampler.param] : nullptr;
    const NodeId node = value != nullptr                     ? given_texture(state, pass, *value)
                        : sampler.content == Content::image  ? state.image
                        : sampler.content == Content::screen ? image_of(state, pass, pass["screen"])
                                                             : plain_texture(state, sampler.content);
    return {node, sampling_of(pass, sampler, value)};
}

std::vector<Vec4> uniforms_for(const Pass& pass, const ForeignShader& shader) {
    // Where a uniform has taken over an option's name, the shader does not read that option.
    const auto option = [&](std::string_view name) {
        return pass.has(name) && !pass[name].numbers.empty() ? pass[name].number() : 0;
    };
    std::vector<Vec4> slots(size_t(shader.slots));
    slots[options_slot] = vec(option("time"), option("alpha"));
    for (const Uniform& uniform : shader.uniforms) {
        if (!pass.has(uniform.param))
            continue;
        slots[uniform.slot] = vec(1);
        const std::vector<Quantity>& numbers = pass[uniform.param].numbers;
        for (size_t i = 0; i < numbers.size(); ++i)
            slots[uniform.slot + 1 + i / uniform.rows][i % uniform.rows] = float(numbers[i].amount);
    }
    return slots;
}

} // namespace

NodeId lower_shader(Lowering& state, const Pass& pass) {
    const std::shared_ptr<const ForeignShader>& shader = pass.kernel->foreign;
    if (!shader)
        return apply_kernel(state, pass);
    RunShader run{shader, uniforms_for(pass, *shader)};
    for (const Sampler& sampler : shader->samplers)
        run.textures.push_back(texture_for(state, pass, sampler));
    return state.builder.add({.operation = std::move(run), .pixel = state.image, .size = state.size()});
}

} // namespace fragbake
