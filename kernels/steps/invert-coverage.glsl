//! summary  Swaps a coverage's inside and outside.
//! makes    coverage
float apply(vec4 coverage, Params p) { return 1.0 - coverage.r; }
