//! summary  Changes the size of every frame.
//! example  -p resize scale=0.25 filter=area -p resize scale=4
//! reads    frame
//! param    float scale? [0, 65536] "Multiplies width and height."
//! param    point size? [0, 10000000] "In place of `scale`: the new width and height."
//! param    choice filter = nearest|area|cubic "`area` averages, and suits shrinking; `cubic` is Catmull-Rom. Both weigh by alpha."

// This is `nearest`; the others are native: src/image/resample.cpp.
vec4 apply(Params p) {
    // In floats the quotient can be one off, so the remainder, which is exact in integers, corrects it.
    ivec2 twice = ivec2(2.0 * frame_size);
    ivec2 at = ivec2(position * vec2(p.image.size) / frame_size);
    ivec2 remainder = ivec2(2.0 * position) * p.image.size - at * twice;
    return fetch(p.image, at + ivec2(greaterThanEqual(remainder, twice)) - ivec2(lessThan(remainder, ivec2(0))));
}
