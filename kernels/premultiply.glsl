//! summary  Multiplies colour by alpha.
//! example  -p glow radius=13 -p premultiply
//! keeps    alpha
vec4 apply(vec4 pixel, Params p) { return vec4(pixel.rgb * pixel.a, pixel.a); }
