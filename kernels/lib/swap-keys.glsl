//! input table keys
//! input bool exact
//! input bool translucent-keys
//! input float levels

// Matching is on whole 8-bit levels, which floats hold exactly, so that all drivers agree.
vec4 levels_of(vec4 pixel) { return floor(clamp(pixel, 0.0, 1.0) * 255.0 + 0.5); }

float packed_rgb(vec4 levels) { return dot(levels.rgb, vec3(65536.0, 256.0, 1.0)); }

int find_exactly(Table keys, vec4 wanted) {
    float rgb = packed_rgb(wanted);
    int first = 0;
    for (int left = keys.count; left > 1; left -= left >> 1) {
        int middle = first + (left >> 1);
        vec4 key = entry(keys, 2 * middle);
        float key_rgb = packed_rgb(key);
        first = key_rgb < rgb || (key_rgb == rgb && key.a <= wanted.a) ? middle : first;
    }
    return entry(keys, 2 * first) == wanted ? first : -1;
}

int find_nearest(Table keys, vec4 wanted, float tolerance) {
    int best = -1;
    float least = 1e9;
    for (int i = 0; i < keys.count; ++i) {
        vec4 key = entry(keys, 2 * i);
        bool opaque = key.a == 255.0;
        vec4 apart = abs(key - vec4(wanted.rgb, opaque ? 255.0 : wanted.a));
        // More than any distance, so that a translucent key goes first.
        float score = dot(apart, apart) + (opaque ? 1e6 : 0.0);
        if (all(lessThanEqual(apart, vec4(tolerance))) && score < least) {
            least = score;
            best = i;
        }
    }
    return best;
}

// The number of the key that a pixel matches, or -1.
int find_key(vec4 pixel, Params p) {
    vec4 wanted = levels_of(pixel);
    if (!p.exact)
        return find_nearest(p.keys, wanted, p.levels);
    int translucent = p.translucent_keys ? find_exactly(p.keys, wanted) : -1;
    return translucent >= 0 ? translucent : find_exactly(p.keys, vec4(wanted.rgb, 255.0));
}
