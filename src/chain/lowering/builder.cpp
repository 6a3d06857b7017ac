#include "chain/lowering/builder.hpp"

#include <algorithm>

namespace fragbake {
namespace {

// Each table is searched in a loop, which for a gradient is not in the kernel's own text.
int loops_in(const Kernel& kernel, const Arguments& arguments) {
    const std::string_view code = kernel.code.text();
    int written = 0;
    for (size_t at = code.find("for ("); at != std::string_view::npos; at = code.find("for (", at + 1))
        ++written;
    const auto is_table = [](const auto& argument) { return std::holds_alternative<Table>(argument.second); };
    return std::max(written, int(std::ranges::count_if(arguments, is_table)));
}

} // namespace

GraphBuilder::GraphBuilder(Size input) {
    add({.operation = ReadInput{}, .size = input});
}

NodeId GraphBuilder::add(Node node) {
    graph.nodes.push_back(std::move(node));
    return NodeId(graph.nodes.size()) - 1;
}

NodeId GraphBuilder::shade(const std::shared_ptr<const Kernel>& kernel, NodeId pixel, Arguments arguments,
                           std::optional<Size> size) {
    // A kernel may search a list twice, or visit each pixel of its window.
    const int loops = loops_in(*kernel, arguments);
    double iterations = 128.0 * loops;
    for (const Param& member : kernel->members) {
        const auto found = arguments.find(member.name);
        if (found == arguments.end())
            continue;
        if (member.type == ParamType::palette || member.type == ParamType::points)
            iterations += 2 * std::get<Table>(found->second).count;
        else if (const auto* link = std::get_if<Link>(&found->second); link != nullptr && link->window)
            iterations += (2 * link->window->grow_x + 1) * (2 * link->window->grow_y + 1);
    }
    const Node node{.operation = Shade{kernel, std::move(arguments), loops, int(std::min(iterations, 1e6))},
                    .pixel = pixel,
                    .kind = kernel->makes,
                    .size = size.value_or(graph.nodes[pixel].size),
                    .data = kernel->makes_data};
    const NodeId id = add(node);
    if (kernel->keeps_alpha)
        keeps_alpha_of(id, pixel);
    return id;
}

NodeId GraphBuilder::step(const std::string& name, NodeId pixel, Arguments arguments,
                          std::optional<Size> size) {
    return shade(builtin_step(name), pixel, std::move(arguments), size);
}

NodeId GraphBuilder::reduce(NodeId values, std::optional<Rect> left_out) {
    return add({.operation = Reduce{left_out}, .pixel = values, .kind = Kind::statistic});
}

NodeId GraphBuilder::measure(NodeId source, DistanceOptions options) {
    return add({.operation = Measure{options},
                .pixel = source,
                .kind = Kind::field,
                .size = graph.nodes[source].size});
}

void GraphBuilder::need_distance(NodeId field, double reach) {
    needed_[field] = std::max(needed_[field], reach);
    // Nodes only read earlier ones, so one sweep down the graph settles them all.
    for (NodeId id = field; id > 0; --id) {
        const auto needed = needed_.find(id);
        if (needed == needed_.end())
            continue;
        if (auto* measure = std::get_if<Measure>(&graph.nodes[id].operation))
            measure->options.limit = float(needed->second + 0.25);
        else
            for (const Link& link : links_of(graph.nodes[id]))
                if (graph.nodes[link.node].kind == Kind::field)
                    needed_[link.node] = std::max(needed_[link.node], needed->second + further_[id]);
    }
}

NodeId GraphBuilder::alpha_source(NodeId image) const {
    const auto found = alpha_sources_.find(image);
    return found == alpha_sources_.end() ? image : found->second;
}

} // namespace fragbake
