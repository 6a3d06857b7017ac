//! summary  Adds a margin to every frame.
//! example  -p pad size=32
//! reads    frame
//! param    point size [0, 10000000] "Added on each side; `x,y` for different amounts."
//! param    choice mode = empty|extend "`extend` repeats the edge, which extrudes tiles."
vec4 apply(Params p) {
    ivec2 at = ivec2(floor(position - p.size));
    bool inside = all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, p.image.size));
    return inside || p.mode == mode_extend ? fetch(p.image, at) : vec4(0.0);
}
