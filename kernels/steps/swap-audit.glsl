//! summary  0 for a visible, masked pixel that matches a key, and 1 + 0xrrggbb for one that does not.
//! makes    field
//! include  swap-keys
//! input    scalar mask
float apply(vec4 pixel, Params p) {
    float stray = find_key(pixel, p) >= 0 ? 0.0 : 1.0 + packed_rgb(levels_of(pixel));
    return pixel.a > 0.0 && p.mask > 0.0 ? stray : -1e30;
}
