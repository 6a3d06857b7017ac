//! summary  Darkens every few rows, as an old monitor does.
//! reads    position
//! keeps    alpha
//! param    int period = 2 [2, 64] "Rows from one dark line to the next."
//! param    float darkness = 0.4 [0, 1] "1 makes the lines black."
vec4 apply(vec4 pixel, Params p) {
    bool on_line = int(position.y) % p.period == 0;
    return vec4(pixel.rgb * (on_line ? 1.0 - p.darkness : 1.0), pixel.a);
}
