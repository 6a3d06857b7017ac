//! summary  The luma of the visible, masked pixels. Statistics pass over the value that the others get.
//! makes    field
//! input    scalar mask
float apply(vec4 pixel, Params p) { return pixel.a > 0.0 && p.mask > 0.0 ? luma(pixel.rgb) : -1e30; }
