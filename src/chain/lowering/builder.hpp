#pragma once

#include "chain/graph.hpp"

namespace fragbake {

inline Vec4 vec(double x, double y = 0, double z = 0, double w = 0) {
    return {float(x), float(y), float(z), float(w)};
}

// Adds nodes to a graph, and keeps track of what later nodes ask of earlier ones.
class GraphBuilder {
public:
    explicit GraphBuilder(Size input);

    NodeId add(Node node);
    // A kernel's result, by default of the size of `pixel`.
    NodeId shade(const std::shared_ptr<const Kernel>& kernel, NodeId pixel, Arguments arguments,
                 std::optional<Size> size = {});
    NodeId step(const std::string& name, NodeId pixel, Arguments arguments = {},
                std::optional<Size> size = {});
    NodeId reduce(NodeId values, std::optional<Rect> left_out = {});

    // The field of an image's alpha, or of a coverage.
    NodeId measure(NodeId source, DistanceOptions options);
    // Says that a field has to be right this far from its edge. Beyond what is asked for, transforms stop.
    void need_distance(NodeId field, double reach);
    // Says that `field` is made of others, which have to be right `further` than it is.
    void pass_on_distance(NodeId field, double further) { further_[field] = further; }

    // The earliest image that has this one's alpha.
    [[nodiscard]] NodeId alpha_source(NodeId image) const;
    void keeps_alpha_of(NodeId image, NodeId earlier) { alpha_sources_[image] = alpha_source(earlier); }

    Node& operator[](NodeId id) { return graph.nodes[id]; }

    Graph graph;

private:
    std::map<NodeId, NodeId> alpha_sources_;
    std::map<NodeId, double> further_;
    std::map<NodeId, double> needed_;
};

} // namespace fragbake
