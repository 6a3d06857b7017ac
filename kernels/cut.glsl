//! summary  Multiplies alpha by the mask.
//! example  -p circle radius=30% -p cut
//! input    scalar mask
vec4 apply(vec4 pixel, Params p) { return vec4(pixel.rgb, pixel.a * p.mask); }
