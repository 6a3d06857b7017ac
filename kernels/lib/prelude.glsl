// What every kernel may use.

// It would skip the passes that are fused with this one, and leave a pixel of some earlier draw.
#define discard a_kernel_returns_alpha_0_instead_of_discard

// Rows of data: a gradient, a palette, a list of points.
struct Table { int unit; int count; };

vec4 entry(Table table, int index) { return fb_texel(table.unit, ivec2(index & 4095, index >> 12)); }

// An image whose other pixels can be read. Only the part from `origin` on is loaded.
struct Source { int unit; ivec2 origin; ivec2 size; };

// Beyond the frame, its edge repeats.
vec4 fetch(Source source, ivec2 at) {
    return fb_texel(source.unit, clamp(at, ivec2(0), source.size - 1) - source.origin);
}

// The weights 0.299, 0.587 and 0.114, arranged so that a grey gives exactly its level.
float luma(vec3 rgb) { return rgb.g + 0.299 * (rgb.r - rgb.g) + 0.114 * (rgb.b - rgb.g); }

// Both leave `pixel` as it is where `paint` is transparent, colour under alpha 0 included.
vec4 paint_over(vec4 pixel, vec4 paint) {
    float alpha = paint.a + pixel.a * (1.0 - paint.a);
    return vec4(mix(pixel.rgb, paint.rgb, paint.a / max(alpha, 1e-20)), alpha);
}

vec4 paint_under(vec4 pixel, vec4 paint) {
    float added = paint.a * (1.0 - pixel.a);
    return vec4(mix(pixel.rgb, paint.rgb, added / max(pixel.a + added, 1e-20)), pixel.a + added);
}

// A gradient is a list of straight segments, so steps and stops lie exactly where the file puts them.
vec4 gradient_at(Table gradient, float t) {
    t = clamp(t, 0.0, 1.0);
    int first = 0;
    for (int left = gradient.count; left > 1; left -= left >> 1) {
        int middle = first + (left >> 1);
        first = entry(gradient, 3 * middle).x <= t ? middle : first;
    }
    vec2 segment = entry(gradient, 3 * first).xy;
    float along = clamp((t - segment.x) * segment.y, 0.0, 1.0);
    return mix(entry(gradient, 3 * first + 1), entry(gradient, 3 * first + 2), along);
}
