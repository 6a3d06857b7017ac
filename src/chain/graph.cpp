#include "chain/graph.hpp"

namespace fragbake {

std::vector<Link> links_of(const Node& node) {
    if (std::holds_alternative<ReadInput>(node.operation) ||
        std::holds_alternative<ReadAsset>(node.operation))
        return {};
    std::vector<Link> links;
    if (const auto* run = std::get_if<RunShader>(&node.operation)) {
        for (const SampledImage& texture : run->textures)
            links.push_back({texture.node});
        return links;
    }
    const auto* shade = std::get_if<Shade>(&node.operation);
    if (shade == nullptr)
        return {{node.pixel}};
    if (shade->kernel->reads_pixel)
        links.push_back({node.pixel});
    for (const Param& member : shade->kernel->members)
        if (const auto found = shade->arguments.find(member.name); found != shade->arguments.end())
            if (const auto* link = std::get_if<Link>(&found->second))
                links.push_back(*link);
    return links;
}

} // namespace fragbake
