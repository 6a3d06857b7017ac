//! summary  Swaps a field's inside and outside.
//! makes    field
float apply(vec4 field, Params p) { return -field.r; }
