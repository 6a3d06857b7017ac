//! summary  Gives pixels of alpha 0 the nearest visible colour, so that filtering brings in no dark fringe.
//! example  -p bleed -p pack r=@image:r g=@image:g b=@image:b
//! keeps    alpha
//! param    length radius? [0, 10000000] "How far it reaches; everywhere if left out."
//! input    image nearest
vec4 apply(vec4 pixel, Params p) { return vec4(p.nearest.rgb, pixel.a); }
