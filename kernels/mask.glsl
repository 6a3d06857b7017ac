//! summary  Takes one channel of an image as the mask, or brings back a named mask.
//! example  -p mask channel=luma threshold=0.6
//! makes    coverage
//! param    image from = @image "The image, or a mask put aside with `as=`."
//! param    choice channel = luma|r|g|b|a "`luma` is multiplied by alpha."
//! param    float threshold? [0, 1] "If given, the mask is 1 above it and 0 elsewhere."
float apply(Params p) {
    float level = p.channel == channel_luma ? luma(p.from.rgb) * p.from.a : p.from[max(p.channel - 1, 0)];
    // The slack keeps a level that equals the threshold from passing on one driver and not another.
    return p.has_threshold ? float(level > p.threshold + 1e-6) : clamp(level, 0.0, 1.0);
}
