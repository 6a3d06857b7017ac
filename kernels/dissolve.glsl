//! summary  Clears the pixels where the mask is below an amount. Without a mask it uses noise.
//! example  -p dissolve amount=0.35 edge-width=0.1
//! param    float amount [0, 1] "0 clears nothing, and 1 everything."
//! param    float edge-width = 0 [0, 1] "The range of mask values above `amount` that is coloured."
//! param    color edge-color = #ff8c1a "The colour of that band."
//! param    length scale = 12 [0.01, 10000000] "The size of the noise, without a mask."
//! param    int seed = 0 "The pattern of the noise, without a mask."
//! input    scalar mask
vec4 apply(vec4 pixel, Params p) {
    if (p.mask < p.amount || p.amount >= 1.0)
        return vec4(pixel.rgb, 0.0);
    bool burning = p.amount > 0.0 && p.mask < p.amount + p.edge_width;
    return vec4(mix(pixel.rgb, p.edge_color.rgb, burning ? p.edge_color.a : 0.0), pixel.a);
}
