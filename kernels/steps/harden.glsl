//! summary  Rounds coverage to all or nothing.
//! makes    coverage
float apply(vec4 coverage, Params p) { return float(coverage.r >= 0.5); }
