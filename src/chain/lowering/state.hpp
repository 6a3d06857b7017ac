#pragma once

#include "chain/lowering/builder.hpp"
#include "chain/lowering/lower.hpp"

namespace fragbake {

// A coverage or a field, with how a field is to become coverage when its time comes.
struct Mask {
    NodeId node = 0;
    double feather = 0;
    bool hard = false;
};

// A chain part-way through lowering: the image, the mask, and what has been put aside.
struct Lowering {
    Canvas canvas;
    GraphBuilder builder{canvas.frame};
    NodeId image = 0;
    std::optional<Mask> mask{};
    std::map<std::string, std::variant<NodeId, Mask>> named{{"input", 0}};

    Size size() { return builder[image].size; }
};

// arguments.cpp: a pass's values as a kernel's arguments.

double length_of(Lowering& state, const Value& value);
Vec4 point_of(Lowering& state, const Value& value);
// A file or @name, at its own size.
NodeId node_of(Lowering& state, const Value& value);
// A file or @name, at the size of the image.
NodeId image_of(Lowering& state, const Pass& pass, const Value& value);
// The mask that a value names, if it names one.
const Mask* named_mask(Lowering& state, const Value& value);
// Runs the pass's kernel on the image. `inputs` are what its header leaves to lowering.
NodeId apply_kernel(Lowering& state, const Pass& pass, Arguments inputs = {});

// masks.cpp

NodeId coverage_of(Lowering& state, const Mask& mask);
NodeId field_of(Lowering& state, NodeId mask);
// Shapes a mask pass's own mask and joins it to the mask so far.
Mask joined_mask(Lowering& state, const Pass& pass, Mask own);
Mask lower_mask(Lowering& state, const Pass& pass);

// silhouettes.cpp: the passes that measure distance.

// The field of the mask, or without one of the image's silhouette, right up to `reach`.
NodeId subject_of(Lowering& state, const Pass& pass, double reach, DistanceOptions options = {});
NodeId lower_silhouette(Lowering& state, const Pass& pass);
NodeId lower_outline(Lowering& state, const Pass& pass);
NodeId lower_glow(Lowering& state, const Pass& pass);
NodeId lower_shadow(Lowering& state, const Pass& pass);
NodeId lower_sdf(Lowering& state, const Pass& pass);
NodeId lower_bleed(Lowering& state, const Pass& pass);

// colors.cpp: the colour passes that need more than their kernel.

NodeId lower_gradient_map(Lowering& state, const Pass& pass);
NodeId lower_swap(Lowering& state, const Pass& pass);
NodeId lower_remap(Lowering& state, const Pass& pass);
NodeId lower_index(Lowering& state, const Pass& pass);
NodeId lower_toon(Lowering& state, const Pass& pass);

// resampling.cpp: the passes that move pixels.

NodeId resized(GraphBuilder& builder, NodeId image, Size size, Weighting weighting);
NodeId lower_resize(Lowering& state, const Pass& pass);
NodeId lower_blur(Lowering& state, const Pass& pass);
NodeId lower_pad(Lowering& state, const Pass& pass);

// shader.cpp: a user's own shader.

NodeId lower_shader(Lowering& state, const Pass& pass);

} // namespace fragbake
