#pragma once

#include "chain/graph.hpp"
#include "image/sampling.hpp"

#include <set>

namespace fragbake {

// One texture. A stage's n-th input is `uniform sampler2D fb_unitN`.
struct StageInput {
    std::optional<Link> link{}; // a node's image...
    Image table{};              // ...or else constant data
    int slot = 0;               // with a window: the uniform for the origin of the part and the whole's size
    std::optional<Sampling> sampling{}; // loaded whole, for `texture()`
};

// The uniforms are `uniform vec4 fb_u[]`, and whoever draws fills in the first two.
constexpr int tile_slot = 0;   // the tile's origin and the frame's size
constexpr int output_slot = 1; // the levels to round to (0 for none), and the bounds of an image's values

// One draw.
struct Stage {
    GlslText fragment{};
    GlslText vertex{}; // only a foreign shader has one
    std::vector<Vec4> uniforms = std::vector<Vec4>(2);
    std::vector<StageInput> inputs{};
    std::vector<std::pair<int, NodeId>> statistics{}; // uniforms that take a Reduce node's result
    bool pointwise = true;                            // pixels may be shaded in any arrangement
    bool whole_frame = false;                         // it cannot be drawn in tiles
};

// `root` and the nodes that are computed in its shader, in order.
std::set<NodeId> inlined_nodes(const Graph& graph, NodeId root, const std::vector<bool>& drawn);

// Fuses those into one fragment shader.
Stage generate_stage(const Graph& graph, NodeId root, const std::vector<bool>& drawn);

Stage foreign_stage(const RunShader& run);

} // namespace fragbake
