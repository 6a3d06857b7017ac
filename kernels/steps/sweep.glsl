//! summary  One axis of a separable filter, with or without a change of size.
//! reads    frame
//! input    bool vertical
//! input    choice filter = area|linear|cubic|spline|gaussian
//! input    float scale
//! input    float move
//! input    float width
//! input    float support
//! input    int taps?
//! input    bool weigh
//! input    bool unweigh

// Of a pixel whose centre is `apart` from the sample.
float weight(float apart, Params p) {
    if (p.filter == filter_area)
        return clamp(p.width / 2.0 + 0.5 - apart, 0.0, min(p.width, 1.0));
    float x = apart / p.width;
    if (p.filter == filter_gaussian)
        return exp(-0.5 * x * x);
    float near = max(1.0 - x, 0.0);
    float far = max(2.0 - x, 0.0);
    if (p.filter == filter_linear)
        return near;
    if (p.filter == filter_spline)
        return far * far * far - 4.0 * near * near * near;
    return x < 1.0 ? 1.0 + x * x * (1.5 * x - 2.5) : 0.5 * far * far * (far - 1.0); // Catmull-Rom
}

vec4 apply(Params p) {
    float center = (p.vertical ? position.y : position.x) * p.scale + p.move;
    int first = int(floor(center - p.support + 0.5));
    // A short loop of known length is unrolled, and runs much faster.
    int taps = p.has_taps ? p.taps : int(ceil(2.0 * p.support));
    ivec2 here = ivec2(position);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        int i = first + tap;
        vec4 pixel = fetch(p.image, p.vertical ? ivec2(here.x, i) : ivec2(i, here.y));
        float share = weight(abs(float(i) + 0.5 - center), p);
        sum += share * (p.weigh ? vec4(pixel.rgb * pixel.a, pixel.a) : pixel);
        total += share;
    }
    sum /= total;
    return !p.unweigh ? sum : sum.a > 1e-6 ? vec4(sum.rgb / sum.a, min(sum.a, 1.0)) : vec4(0.0);
}
