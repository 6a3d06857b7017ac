//! summary  Moves a field's edge, and then keeps a band along it.
//! makes    field
//! input    float grow
//! input    float stroke
float apply(vec4 field, Params p) {
    float d = field.r - p.grow;
    return p.stroke > 0.0 ? abs(d) - p.stroke / 2.0 : d;
}
