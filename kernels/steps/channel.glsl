//! summary  Takes one channel.
//! makes    coverage
//! input    int index
float apply(vec4 pixel, Params p) { return pixel[p.index]; }
