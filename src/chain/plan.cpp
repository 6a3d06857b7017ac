#include "chain/plan.hpp"

#include <algorithm>

namespace fragbake {
namespace {

// What one shader may hold. OpenGL 3.3 promises 16 textures and 256 vec4 uniforms, and llvmpipe silently
// ends all loops after 65,535 iterations.
constexpr int most_textures = 16;
constexpr int most_uniforms = 240;
constexpr int most_iterations = 60000;
// Its time to compile a shader doubles with each loop past about ten, however short they are.
constexpr int most_loops = 8;

bool fits_one_shader(const Graph& graph, NodeId root, const std::vector<bool>& drawn) {
    std::set<NodeId> images;
    int textures = 0;
    int uniforms = 0;
    int loops = 0;
    int iterations = 0;
    for (const NodeId id : inlined_nodes(graph, root, drawn)) {
        const auto& shade = std::get<Shade>(graph.nodes[id].operation);
        uniforms += int(shade.kernel->members.size());
        loops += shade.loops;
        iterations += shade.iterations;
        for (const auto& [name, argument] : shade.arguments)
            textures += int(std::holds_alternative<Table>(argument));
        for (const Link& link : links_of(graph.nodes[id]))
            if (link.window || (drawn[link.node] && images.insert(link.node).second))
                ++textures;
    }
    return textures <= most_textures && uniforms <= most_uniforms && loops <= most_loops &&
           iterations <= most_iterations;
}

std::vector<bool> needed_nodes(const Graph& graph) {
    std::vector<bool> needed(graph.nodes.size());
    needed[graph.output] = true;
    for (const Probe& probe : graph.probes)
        needed[probe.statistic] = true;
    for (auto id = NodeId(graph.nodes.size()); id-- > 0;)
        for (const Link& link : needed[id] ? links_of(graph.nodes[id]) : std::vector<Link>())
            needed[link.node] = true;
    return needed;
}

// A value becomes an image if its reader cannot be fused, reads its neighbours, or is full.
std::vector<bool> drawn_nodes(const Graph& graph, const std::vector<NodeId>& order, Fusion fusion) {
    std::vector<bool> drawn(graph.nodes.size(), fusion == Fusion::off);
    drawn[graph.output] = true;
    for (const NodeId id : order) {
        const bool alone = !std::holds_alternative<Shade>(graph.nodes[id].operation);
        drawn[id] = drawn[id] || alone;
        for (const Link& link : links_of(graph.nodes[id]))
            drawn[link.node] = drawn[link.node] || alone || link.window;
    }
    for (const NodeId id : order)
        if (std::holds_alternative<Shade>(graph.nodes[id].operation) && !fits_one_shader(graph, id, drawn))
            for (const Link& link : links_of(graph.nodes[id]))
                drawn[link.node] = true;
    return drawn;
}

bool reads_color_only(const Node& node) {
    if (const auto* shade = std::get_if<Shade>(&node.operation))
        return shade->kernel->reads == Reach::color;
    if (const auto* reduce = std::get_if<Reduce>(&node.operation))
        return !reduce->left_out;
    return std::holds_alternative<ReadInput>(node.operation);
}

// The nodes whose images have to exist before this one's can be made.
std::vector<NodeId> prerequisites(const Plan& plan, NodeId id) {
    std::vector<NodeId> nodes;
    if (const auto stage = plan.stages.find(id); stage != plan.stages.end()) {
        for (const StageInput& input : stage->second.inputs)
            if (input.link)
                nodes.push_back(input.link->node);
    } else {
        for (const Link& link : links_of(plan.graph.nodes[id]))
            nodes.push_back(link.node);
    }
    return nodes;
}

} // namespace

Plan make_plan(Graph graph, Fusion fusion) {
    const std::vector<bool> needed = needed_nodes(graph);
    std::vector<NodeId> order;
    for (NodeId id = 0; id < NodeId(needed.size()); ++id)
        if (needed[id])
            order.push_back(id);
    const std::vector<bool> drawn = drawn_nodes(graph, order, fusion);

    Plan plan{.graph = std::move(graph), .readers = std::vector<int>(needed.size())};
    plan.color_only = !plan.graph.depends_on_size;
    for (const NodeId id : order) {
        const Node& node = plan.graph.nodes[id];
        plan.color_only = plan.color_only && reads_color_only(node);
        if (!drawn[id])
            continue;
        if (std::holds_alternative<Shade>(node.operation))
            plan.stages.emplace(id, generate_stage(plan.graph, id, drawn));
        else if (const auto* run = std::get_if<RunShader>(&node.operation))
            plan.stages.emplace(id, foreign_stage(*run));
        for (const NodeId input : prerequisites(plan, id))
            ++plan.readers[input];
        const auto judged = [id](const Probe& probe) { return probe.statistic == id; };
        if (node.kind == Kind::statistic && std::ranges::none_of(plan.graph.probes, judged))
            plan.statistics.push_back(id);
    }
    ++plan.readers[plan.graph.output];
    return plan;
}

} // namespace fragbake
