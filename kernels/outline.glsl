//! summary  Draws a line along the edge of the mask, or without one of the silhouette.
//! example  -p outline width=4 color=#fff
//! param    length width = 1 [0, 10000000] "Its thickness."
//! param    color color = #000 "Its colour."
//! param    choice side = outside|inside|center "Where it lies. Outside, it goes behind the subject."
//! param    choice shape = round|square|diamond "How it turns corners."
//! param    choice edge = auto|smooth|hard "`auto` is hard on the silhouette of pixel art: a file with fewer than 8 alpha values."
//! include  behind
//! input    bool hard
vec4 stroke(float d, float width, Params p) {
    float covered = p.hard ? float(d < width - 0.25) : clamp(width + 0.5 - d, 0.0, 1.0);
    return vec4(p.color.rgb, width > 0.0 ? p.color.a * covered : 0.0);
}

vec4 apply(vec4 pixel, Params p) {
    float width = p.side == side_center ? p.width / 2.0 : p.width;
    // A hard line of odd width cannot be halved, so its extra pixel goes outside.
    float outward = p.side == side_center && p.hard ? ceil(width) : width;
    if (p.side != side_outside)
        pixel = upon(pixel, stroke(-p.d, width, p), p.d, p.hard, p.masked);
    return p.side == side_inside ? pixel : behind(pixel, stroke(p.d, outward, p), p.d, p.hard, p.masked);
}
