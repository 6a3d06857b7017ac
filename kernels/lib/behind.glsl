//! include silhouette-options
//! input scalar d
//! input bool masked

// Puts `paint` behind a subject whose field is `d`. The inner half of a soft edge needs the paint too, or a
// seam shows; a translucent interior must not get it. They differ in that an edge's alpha rises with depth.
// A subject that is a mask lies in the image, so around it the paint goes on top.
vec4 behind(vec4 pixel, vec4 paint, float d, bool hard, bool masked) {
    if (masked) {
        float outside = hard ? float(d >= 0.0) : clamp(0.5 + d, 0.0, 1.0);
        return paint_over(pixel, vec4(paint.rgb, paint.a * outside));
    }
    float on_edge = hard ? float(d >= 0.0) : clamp(1.3 + d + 6.4 * max(pixel.a - 0.5, 0.0), 0.0, 1.0);
    return paint_under(pixel, vec4(paint.rgb, paint.a * on_edge));
}

// Colours the subject itself, and leaves its alpha.
vec4 upon(vec4 pixel, vec4 paint, float d, bool hard, bool masked) {
    float inside = hard ? float(d < 0.0) : masked ? clamp(0.5 - d, 0.0, 1.0) : float(d < 0.0 || pixel.a > 0.0);
    paint.a *= inside;
    return masked ? paint_over(pixel, paint) : vec4(mix(pixel.rgb, paint.rgb, paint.a), pixel.a);
}
