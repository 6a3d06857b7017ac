//! summary  Repeats an image.
//! reads    frame
vec4 apply(Params p) {
    // A pixel's centre is never on a tile's edge, so the rounding of the division cannot matter.
    vec2 size = vec2(p.image.size);
    return fetch(p.image, ivec2(position - size * floor(position / size)));
}
