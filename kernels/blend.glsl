//! summary  Composites another image over this one, as the W3C defines it.
//! example  -p blend from=samples/sprites/gem.png mode=screen opacity=0.8
//! param    image from "The image on top."
//! param    choice mode = normal|add|subtract|multiply|screen|overlay "How colours mix where both are visible."
//! param    float opacity = 1 [0, 1] "Multiplies the top image's alpha."
vec3 mixed(vec3 below, vec3 above, int mode) {
    // Light adds up to white, unless the file already holds more than that.
    if (mode == mode_add) return min(below + above, max(max(below, above), 1.0));
    if (mode == mode_subtract) return max(below - above, 0.0);
    if (mode == mode_multiply) return below * above;
    if (mode == mode_screen) return below + above - below * above;
    if (mode == mode_overlay)
        return mix(2.0 * below * above, 1.0 - 2.0 * (1.0 - below) * (1.0 - above), greaterThan(below, vec3(0.5)));
    return above;
}

vec4 apply(vec4 pixel, Params p) {
    vec3 color = mix(p.from.rgb, mixed(pixel.rgb, p.from.rgb, p.mode), pixel.a);
    return paint_over(pixel, vec4(color, p.from.a * p.opacity));
}
