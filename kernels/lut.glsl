//! summary  Grades colours through a lookup table, with tetrahedral interpolation.
//! example  -p lut file=samples/dusk.cube
//! keeps    alpha
//! param    lut file "A 1D or 3D `.cube` file, or a Hald image."
//! param    float mix = 1 [0, 1] "0 changes nothing."

// The table begins with the input range and size of the curves, and then those of the cube.
const int header = 4;

vec3 coordinates(Table lut, int range, vec3 rgb) {
    vec4 least = entry(lut, range);
    return clamp((rgb - least.rgb) / (entry(lut, range + 1).rgb - least.rgb), 0.0, 1.0) * (least.w - 1.0);
}

vec3 through_curves(Table lut, int size, vec3 rgb) {
    vec3 at = coordinates(lut, 0, rgb);
    ivec3 low = min(ivec3(at), size - 2);
    for (int c = 0; c < 3; ++c)
        rgb[c] = mix(entry(lut, header + low[c])[c], entry(lut, header + low[c] + 1)[c], at[c] - float(low[c]));
    return rgb;
}

// Walks from the cell's lowest corner to its highest, along the axis with the largest fraction first.
vec3 through_cube(Table lut, int first, int size, vec3 rgb) {
    vec3 at = coordinates(lut, 2, rgb);
    ivec3 low = min(ivec3(at), size - 2);
    vec3 f = at - vec3(low);
    ivec3 stride = ivec3(1, size, size * size);
    float most = max(f.r, max(f.g, f.b));
    float least = min(f.r, min(f.g, f.b));
    float middle = f.r + f.g + f.b - most - least;
    int start = first + low.r + low.g * stride.g + low.b * stride.b;
    int end = start + stride.r + stride.g + stride.b;
    int second = start + (f.r == most ? stride.r : f.g == most ? stride.g : stride.b);
    int third = end - (f.b == least ? stride.b : f.g == least ? stride.g : stride.r);
    return entry(lut, start).rgb * (1.0 - most) + entry(lut, second).rgb * (most - middle) +
           entry(lut, third).rgb * (middle - least) + entry(lut, end).rgb * least;
}

vec4 apply(vec4 pixel, Params p) {
    int curves = int(entry(p.file, 0).w);
    int cube = int(entry(p.file, 2).w);
    vec3 rgb = pixel.rgb;
    if (curves > 0)
        rgb = through_curves(p.file, curves, rgb);
    if (cube > 0)
        rgb = through_cube(p.file, header + curves, cube, rgb);
    return vec4(mix(pixel.rgb, rgb, p.mix), pixel.a);
}
