//! summary  Selects the visible pixels near a hue, light or dark.
//! example  -p hue-mask hue=130 range=30 softness=15
//! makes    coverage
//! include  hsv
//! include  falloff
//! param    float hue "In degrees: 0 is red, 120 green, 240 blue."
//! param    float range = 15 [0, 360] "Degrees to either side that are fully selected."
//! param    float softness = 0 [0, 360] "Further degrees over which the mask falls to 0."
//! param    float min-saturation = 0.15 [0, 1] "Greyer pixels are left out."
//! param    image from = @image "The image to look at."
float apply(Params p) {
    vec3 hsv = to_hsv(p.from.rgb);
    float apart = 360.0 * abs(fract(hsv.x - p.hue / 360.0 + 0.5) - 0.5);
    bool has_hue = p.from.a > 0.0 && hsv.y > 0.0 && hsv.y >= p.min_saturation - 1e-6;
    return has_hue ? within_range(apart, p.range, p.softness, 1e-3) : 0.0;
}
