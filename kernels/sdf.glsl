//! summary  Stores the signed distance to the edge of the mask, or without one of the silhouette.
//! example  -p sdf spread=12
//! param    length spread = 8 [0.001, 10000000] "The distance, in input pixels, at which it reaches 0 outside and 1 inside."
//! param    int downscale = 1 [1, 4096] "Divides the size, rounding up."
//! param    choice channel = gray|alpha "`alpha` keeps the colours, bled outward."
//! include  silhouette-options
//! input    scalar d
//! input    image colors?
vec4 apply(Params p) {
    float level = clamp(0.5 - p.d / (2.0 * p.spread), 0.0, 1.0);
    return p.has_colors ? vec4(p.colors.rgb, level) : vec4(level);
}
