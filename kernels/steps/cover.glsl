//! summary  Turns a field into coverage.
//! makes    coverage
//! input    float feather
//! input    bool hard
float apply(vec4 field, Params p) {
    return p.hard ? float(field.r < 0.0) : clamp(0.5 - field.r / max(1.0, p.feather), 0.0, 1.0);
}
