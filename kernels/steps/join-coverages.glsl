//! summary  Joins two coverages.
//! makes    coverage
//! input    scalar other
//! input    choice op = union|intersect|subtract|add|multiply
float apply(vec4 coverage, Params p) {
    float a = coverage.r;
    float b = p.other;
    if (p.op == op_union) return max(a, b);
    if (p.op == op_intersect) return min(a, b);
    if (p.op == op_subtract) return max(a - b, 0.0);
    if (p.op == op_add) return min(a + b, 1.0);
    return a * b;
}
