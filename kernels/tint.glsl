//! summary  Moves colours toward one colour.
//! example  -p tint color=#f44 mix=0.6
//! keeps    alpha
//! param    color color "Where the colours go."
//! param    float mix = 1 [0, 1] "0 changes nothing."
vec4 apply(vec4 pixel, Params p) { return vec4(mix(pixel.rgb, p.color.rgb, p.mix), pixel.a); }
