//! summary  Puts a shadow behind the mask, or without one behind the silhouette.
//! example  -p shadow offset=5,6 blur=5
//! param    point offset = 2,2 "How far it is moved."
//! param    length blur = 0 [0, 10000000] "How far its edge fades to either side."
//! param    color color = #00000080 "Its colour."
//! include  behind
//! input    scalar moved
vec4 apply(vec4 pixel, Params p) {
    float covered = clamp(0.5 - p.moved / (2.0 * p.blur + 1.0), 0.0, 1.0);
    covered = p.blur > 0.0 ? smoothstep(0.0, 1.0, covered) : covered;
    return behind(pixel, vec4(p.color.rgb, p.color.a * covered), p.d, false, p.masked);
}
