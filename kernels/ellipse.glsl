//! summary  An ellipse.
//! example  -p ellipse size=85%,45% angle=-25
//! reads    position
//! makes    field
//! include  geometry
//! param    point center = 50%,50% "Its centre."
//! param    point size = 100%,100% [0, 10000000] "Its width and height."
//! param    float angle = 0 [-36000, 36000] "Degrees clockwise."
float apply(Params p) {
    vec2 at = abs(unturned(position - p.center, p.angle));
    vec2 radii = p.size / 2.0;
    // Along one quadrant the distance first falls and then rises, so bisection on its slope finds the least,
    // for any ellipse, however flat. Halving the arc between two directions needs no trigonometry.
    vec2 low = vec2(1.0, 0.0);
    vec2 high = vec2(0.0, 1.0);
    for (int i = 0; i < 22; ++i) {
        vec2 middle = normalize(low + high);
        bool falling = dot(radii * middle - at, radii * vec2(-middle.y, middle.x)) < 0.0;
        low = falling ? middle : low;
        high = falling ? high : middle;
    }
    float apart = distance(at, radii * low);
    bool inside = min(radii.x, radii.y) > 0.0 && length(at / max(radii, 1e-10)) < 1.0;
    return inside ? -apart : apart;
}
