//! summary  Turns the hue, then scales saturation and value, then applies contrast, gamma and inversion.
//! example  -p adjust hue=150 contrast=1.2
//! keeps    alpha
//! include  hsv
//! param    float hue = 0 "Degrees to turn."
//! param    float saturation = 1 [0, 1000] "Multiplies HSV saturation."
//! param    float value = 1 [0, 1000] "Multiplies HSV value."
//! param    float contrast = 1 [0, 1000] "Multiplies the distance from middle grey."
//! param    float gamma = 1 [0.001, 1000] "Above 1 lightens: each channel is raised to 1 / gamma."
//! param    bool invert = false "Makes a negative."
vec4 apply(vec4 pixel, Params p) {
    vec3 hsv = to_hsv(pixel.rgb);
    vec3 turned = from_hsv(vec3(hsv.x + p.hue / 360.0, min(hsv.y * p.saturation, 1.0), hsv.z));
    // Neutral settings are skipped, so that values outside 0..1 come through.
    vec3 rgb = (p.hue == 0.0 && p.saturation == 1.0 ? pixel.rgb : turned) * p.value;
    rgb = p.contrast == 1.0 ? rgb : (rgb - 0.5) * p.contrast + 0.5;
    rgb = p.gamma == 1.0 ? rgb : sign(max(rgb, 0.0)) * pow(max(rgb, 1e-30), vec3(1.0 / p.gamma));
    return vec4(p.invert ? 1.0 - rgb : rgb, pixel.a);
}
