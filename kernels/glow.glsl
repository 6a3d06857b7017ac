//! summary  Adds light that fades with distance from the edge of the mask, or without one of the silhouette.
//! example  -p glow radius=13 color=#fd4
//! param    length radius = 8 [0, 10000000] "How far it reaches."
//! param    color color = #fff "Its colour at the edge."
//! param    choice side = outside|inside "Where it lies. Outside, it goes behind the subject."
//! include  behind
vec4 apply(vec4 pixel, Params p) {
    float away = p.side == side_outside ? p.d : -p.d;
    float strength = p.radius > 0.0 ? clamp(1.0 - away / p.radius, 0.0, 1.0) : 0.0;
    vec4 light = vec4(p.color.rgb, p.color.a * strength * strength);
    return p.side == side_outside ? behind(pixel, light, p.d, false, p.masked) : upon(pixel, light, p.d, false, p.masked);
}
