//! summary  A gradient as a texture, as Godot makes it: the first and last texels are its end colours.
//! reads    position
//! input    table gradient
vec4 apply(Params p) { return gradient_at(p.gradient, floor(position.x) / (frame_size.x - 1.0)); }
