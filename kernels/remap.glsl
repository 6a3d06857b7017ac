//! summary  Gives each pixel the nearest colour of a palette.
//! example  -p remap palette=#0f380f,#306230,#8bac0f,#e0f8d0 dither=bayer4
//! keeps    alpha
//! param    palette palette "Indexed output has these entries, in order."
//! param    choice dither = none|bayer4|bayer8 "An ordered pattern of the two colours that mix best."
//! param    choice space = oklab|rgb "Where nearness is measured."
//! param    int transparent? [0, 65535] "The entry for alpha 0, which no visible pixel takes. Without it, one is added."
//! input    scalar threshold?

// With the constants of Björn Ottosson's definition.
vec3 to_oklab(vec3 rgb) {
    rgb = max(rgb, 0.0);
    vec3 light = mix(rgb / 12.92, pow((rgb + 0.055) / 1.055, vec3(2.4)), greaterThan(rgb, vec3(0.04045)));
    vec3 cones = light * mat3(0.4122214708, 0.5363325363, 0.0514459929,
                              0.2119034982, 0.6806995451, 0.1073969566,
                              0.0883024619, 0.2817188376, 0.6299787005);
    return pow(max(cones, 1e-30), vec3(1.0 / 3.0)) * mat3(0.2104542553, 0.7936177850, -0.0040720468,
                                                          1.9779984951, -2.4285922050, 0.4505937099,
                                                          0.0259040371, 0.7827717662, -0.8086757660);
}

// How far from `start` towards `end` the point nearest to `wanted` lies.
float share_of(vec3 wanted, vec3 start, vec3 end) {
    return clamp(dot(wanted - start, end - start) / max(dot(end - start, end - start), 1e-20), 0.0, 1.0);
}

// The entry whose mixture with the one at `start` comes nearest. Contrast counts against a pair, since it
// makes the pattern coarse.
int partner(Table palette, vec3 wanted, vec3 start, int alone) {
    int best = alone;
    float least = distance(wanted, start);
    for (int i = 0; i < palette.count; ++i) {
        vec3 end = entry(palette, 2 * i).xyz;
        float share = share_of(wanted, start, end);
        float cost = distance(wanted, mix(start, end, share)) + 0.25 * share * distance(start, end);
        best = cost < least ? i : best;
        least = min(least, cost);
    }
    return best;
}

vec4 apply(vec4 pixel, Params p) {
    vec3 wanted = p.space == space_oklab ? to_oklab(pixel.rgb) : pixel.rgb;
    int best = 0;
    float least = 1e30;
    for (int i = 0; i < p.palette.count; ++i) {
        vec3 apart = entry(p.palette, 2 * i).xyz - wanted;
        // The margin gives a tie to the earlier entry, whatever the driver's rounding.
        bool nearer = dot(apart, apart) < least * 0.99999;
        best = nearer ? i : best;
        least = nearer ? dot(apart, apart) : least;
    }
    vec3 color = entry(p.palette, 2 * best + 1).rgb;
    if (p.has_threshold) {
        vec3 other = entry(p.palette, 2 * partner(p.palette, wanted, entry(p.palette, 2 * best).xyz, best) + 1).rgb;
        // Lighter colours always take the same cells, so the pattern runs on where the two change places.
        float threshold = luma(other) > luma(color) ? p.threshold : 1.0 - p.threshold;
        color = share_of(pixel.rgb, color, other) > threshold ? other : color;
    }
    return vec4(color, pixel.a);
}
