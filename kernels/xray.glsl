//! summary  Shows another image where the mask is, and dims the rest.
//! example  -p cone apex=0,60% opening=35 -p xray alternate=samples/maps/slime-inside.png
//! param    image alternate "What the mask reveals."
//! param    float dim = 0.2 [0, 1] "Subtracted from the colours outside the mask."
//! input    scalar mask
vec4 apply(vec4 pixel, Params p) {
    vec4 revealed = paint_over(pixel, vec4(p.alternate.rgb, p.alternate.a * p.mask));
    return vec4(max(revealed.rgb - p.dim * (1.0 - p.mask), 0.0), revealed.a);
}
