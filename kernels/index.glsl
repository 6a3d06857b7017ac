//! summary  Stores each pixel's palette entry as a grey level, for swapping at run time.
//! example  -p index palette=#7a1c2b,#c22f3c,#f2635a,#888,#fff -p adjust value=60
//! makes    data
//! keeps    alpha
//! param    palette palette "Entry n becomes level n. A colour that is not in it takes the nearest entry."
vec4 apply(vec4 pixel, Params p) {
    int best = 0;
    float least = 1e30;
    for (int i = 0; i < p.palette.count; ++i) {
        vec4 color = entry(p.palette, i);
        vec4 apart = floor((color - pixel) * 255.0 + 0.5);
        // Alpha only breaks ties, except that a visible pixel never takes an invisible entry.
        float cost = dot(apart.rgb, apart.rgb) + abs(apart.a) / 256.0 + (color.a == 0.0 && pixel.a > 0.0 ? 1e6 : 0.0);
        best = cost < least ? i : best;
        least = min(least, cost);
    }
    return vec4(vec3(float(best) / 255.0), pixel.a);
}
