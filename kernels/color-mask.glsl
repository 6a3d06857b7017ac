//! summary  Selects the pixels near a colour.
//! example  -p color-mask color=#3c8 range=0.3 softness=0.1
//! makes    coverage
//! include  falloff
//! param    color-key color "Written with alpha, it is compared over RGBA; without, over RGB, and alpha 0 never matches."
//! param    float range = 0 [0, 2] "The greatest Euclidean distance that is fully selected, on the 0..1 scale."
//! param    float softness = 0 [0, 2] "The further distance over which the mask falls to 0."
//! param    image from = @image "The image to look at."
float apply(Params p) {
    bool with_alpha = p.color.a >= 0.0;
    float apart = with_alpha ? distance(p.from, p.color) : distance(p.from.rgb, p.color.rgb);
    return with_alpha || p.from.a > 0.0 ? within_range(apart, p.range, p.softness, 1e-6) : 0.0;
}
