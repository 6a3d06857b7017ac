//! summary  Replaces each colour by the gradient's colour at its luma.
//! example  -p gradient-map gradient=fire normalize=true
//! param    gradient gradient "Dark pixels take its start, and light ones its end."
//! param    float mix = 1 [0, 1] "0 changes nothing."
//! param    int steps = 0 [0, 65536] "The number of flat bands; 0 is smooth."
//! param    bool normalize = false "Stretches the luma of the file's visible, masked pixels over the whole gradient."
//! param    bool alpha = false "Multiplies in the gradient's alpha."
//! input    statistic lumas?
vec4 apply(vec4 pixel, Params p) {
    float t = luma(pixel.rgb);
    if (p.has_lumas) {
        float span = p.lumas.y - p.lumas.x;
        t = span > 1e-6 ? (t - p.lumas.x) / span : 0.5;
    }
    // The slack puts a luma that lies exactly between two bands into the upper one on every driver.
    float steps = float(p.steps);
    float band = min(floor(t * steps + 1e-5), steps - 1.0);
    t = p.steps == 0 ? t : p.steps == 1 ? 0.5 : band / (steps - 1.0);
    vec4 mapped = gradient_at(p.gradient, t);
    return mix(pixel, vec4(mapped.rgb, p.alpha ? pixel.a * mapped.a : pixel.a), p.mix);
}
