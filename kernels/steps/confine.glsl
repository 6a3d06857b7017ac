//! summary  Keeps a pass's result only where the mask is.
//! input    image changed
//! input    scalar mask
vec4 apply(vec4 pixel, Params p) { return p.mask >= 1.0 ? p.changed : mix(pixel, p.changed, p.mask); }
