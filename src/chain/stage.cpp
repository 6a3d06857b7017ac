#include "chain/stage.hpp"

#include <fmt/core.h>

namespace fragbake {
namespace {

// Collects a stage's uniforms and textures while the text of `main` is written.
struct StageWriter {
    const Graph& graph;
    Stage stage{};
    std::set<NodeId> named{};
    std::string body{};

    int add_uniform(Vec4 value) {
        stage.uniforms.push_back(value);
        return int(stage.uniforms.size()) - 1;
    }

    int add_input(StageInput input) {
        stage.inputs.push_back(std::move(input));
        return int(stage.inputs.size()) - 1;
    }

    // Every value is a vec4 called vN. Coverage and fields are grey, so that they can stand for images.
    std::string value_of(NodeId id) {
        if (named.insert(id).second)
            body += fmt::format("vec4 v{} = texelFetch(fb_unit{}, ivec2(gl_FragCoord.xy), 0);\n", id,
                                add_input({Link{id}}));
        return fmt::format("v{}", id);
    }

    std::string link_expression(const Link& link) {
        if (graph.nodes[link.node].kind == Kind::statistic) {
            stage.statistics.emplace_back(add_uniform({}), link.node);
            return fmt::format("fb_u[{}]", stage.statistics.back().first);
        }
        if (!link.window)
            return value_of(link.node);
        const int slot = add_uniform({});
        return fmt::format("Source({}, ivec2(fb_u[{}].xy), ivec2(fb_u[{}].zw))", add_input({link, {}, slot}),
                           slot, slot);
    }

    std::string expression(const Argument& argument, std::string_view type) {
        if (const auto* table = std::get_if<Table>(&argument))
            return fmt::format("Table({}, int(fb_u[{}].x))", add_input({.table = table->texels}),
                               add_uniform({float(table->count)}));
        if (const auto* constant = std::get_if<Constant>(&argument))
            return fmt::format("{}({})", type, constant->value);
        const auto* link = std::get_if<Link>(&argument);
        const std::string vector = link != nullptr
                                       ? link_expression(*link)
                                       : fmt::format("fb_u[{}]", add_uniform(std::get<Vec4>(argument)));
        if (type == "int") // in two halves, since a float holds only 24 bits
            return fmt::format("(int({0}.x) + int({0}.y) * 65536)", vector);
        return type == "Source" ? vector : fmt::format("{}({})", type, vector);
    }

    std::string params_of(const Shade& shade) {
        std::string list;
        for (const Param& member : shade.kernel->members) {
            const std::string_view type = info_of(member.type).glsl;
            const auto found = shade.arguments.find(member.name);
            const bool present = found != shade.arguments.end();
            list += present           ? expression(found->second, type)
                    : type == "Table" ? "Table(-1, 0)"
                                      : fmt::format("{}(0)", type);
            list += !member.optional ? ", " : present ? ", true, " : ", false, ";
        }
        return fmt::format("{}Params({}0)", shade.kernel->prefix, list);
    }

    void call(NodeId id) {
        const Node& node = graph.nodes[id];
        const auto& shade = std::get<Shade>(node.operation);
        const std::string pixel = shade.kernel->reads_pixel ? value_of(node.pixel) + ", " : "";
        std::string result = fmt::format("{}apply({}{})", shade.kernel->prefix, pixel, params_of(shade));
        if (node.bounded)
            result = fmt::format("clamp({0}, fb_u[{1}].y, fb_u[{1}].z)", result, output_slot);
        if (node.kind != Kind::image)
            result = fmt::format("vec4(vec3(float({})), 1.0)", result);
        body += fmt::format("vec4 v{} = {};\n", id, result);
        named.insert(id);
        stage.pointwise = stage.pointwise && shade.kernel->reads == Reach::color;
    }
};

// Kernels name a texture by a constant number, since GLSL cannot put a sampler into a struct that is
// built in the shader. The compiler folds the choice away.
std::string declarations(const Stage& stage) {
    std::string samplers;
    std::string cases;
    for (size_t unit = 0; unit < stage.inputs.size(); ++unit) {
        samplers += fmt::format("uniform sampler2D fb_unit{};\n", unit);
        if (!stage.inputs[unit].link || stage.inputs[unit].link->window)
            cases += fmt::format("unit == {0} ? texelFetch(fb_unit{0}, at, 0) : ", unit);
    }
    return fmt::format("#version 330 core\n"
                       "uniform vec4 fb_u[{0}];\n{1}"
                       "out vec4 fb_color;\n"
                       "vec2 fb_position;\n"
                       "vec2 fb_frame_size;\n"
                       "vec4 fb_texel(int unit, ivec2 at) {{ return {2}vec4(0.0); }}\n",
                       stage.uniforms.size(), samplers, cases);
}

} // namespace

std::set<NodeId> inlined_nodes(const Graph& graph, NodeId root, const std::vector<bool>& drawn) {
    std::set<NodeId> inlined{root};
    for (std::vector<NodeId> open{root}; !open.empty();) {
        const NodeId id = open.back();
        open.pop_back();
        for (const Link& link : links_of(graph.nodes[id]))
            if (!drawn[link.node] && inlined.insert(link.node).second)
                open.push_back(link.node);
    }
    return inlined;
}

Stage generate_stage(const Graph& graph, NodeId root, const std::vector<bool>& drawn) {
    StageWriter writer{graph};
    GlslText kernels;
    std::set<std::string> included;
    for (const NodeId id : inlined_nodes(graph, root, drawn)) {
        const Kernel& kernel = *std::get<Shade>(graph.nodes[id].operation).kernel;
        if (included.insert(kernel.prefix).second)
            kernels.add(kernel.code);
        writer.call(id);
    }
    GlslText& text = writer.stage.fragment;
    text.add(declarations(writer.stage));
    text.add(library_text("prelude"));
    text.add(library_text("rounding"));
    text.add(kernels);
    text.add(fmt::format("void main() {{\n"
                         "fb_position = gl_FragCoord.xy + fb_u[{0}].xy;\n"
                         "fb_frame_size = fb_u[{0}].zw;\n"
                         "{1}fb_color = fb_rounded(v{2}, fb_u[{3}].x);\n}}",
                         tile_slot, writer.body, root, output_slot));
    return std::move(writer.stage);
}

Stage foreign_stage(const RunShader& run) {
    static_assert(tile_slot == 0 && output_slot == 1 && options_slot == 2, "as in kernels/lib/foreign.glsl");
    Stage stage{.fragment = run.shader->fragment,
                .vertex = run.shader->vertex,
                .uniforms = run.uniforms,
                .pointwise = false,
                .whole_frame = true};
    for (const SampledImage& texture : run.textures)
        stage.inputs.push_back({.link = Link{texture.node}, .sampling = texture.sampling});
    return stage;
}

} // namespace fragbake
