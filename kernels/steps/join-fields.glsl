//! summary  Joins two fields.
//! makes    field
//! input    scalar other
//! input    choice op = union|intersect|subtract
//! input    float smooth

// Where the two are within `width` of each other, a parabola replaces the corner of min().
float rounded_min(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * width, 1e-20);
}

float apply(vec4 field, Params p) {
    if (p.op == op_union)
        return rounded_min(field.r, p.other, p.smooth);
    return -rounded_min(-field.r, p.op == op_intersect ? -p.other : p.other, p.smooth);
}
