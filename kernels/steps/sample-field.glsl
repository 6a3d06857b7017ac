//! summary  Reads a field between its pixels. Beyond the frame, distance keeps growing.
//! reads    frame
//! makes    field
//! input    float scale
//! input    point move
float apply(Params p) {
    vec2 wanted = position * p.scale + p.move - 0.5;
    vec2 at = clamp(wanted, vec2(0.0), vec2(p.image.size - 1));
    ivec2 corner = ivec2(at);
    vec2 part = at - vec2(corner);
    float top = mix(fetch(p.image, corner).r, fetch(p.image, corner + ivec2(1, 0)).r, part.x);
    float bottom = mix(fetch(p.image, corner + ivec2(0, 1)).r, fetch(p.image, corner + 1).r, part.x);
    float d = mix(top, bottom, part.y);
    // A reduced field's last pixels may overhang the frame without being outside the picture.
    float beyond = p.scale == 1.0 ? distance(wanted, at) : 0.0;
    return beyond > 0.0 ? max(d, -0.5) + beyond : d;
}
