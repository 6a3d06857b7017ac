//! summary  Where a filter leaves nothing visible, puts back the colour that was hidden there.
//! input    image before
vec4 apply(vec4 pixel, Params p) { return pixel.a > 0.0 ? pixel : vec4(p.before.rgb, 0.0); }
