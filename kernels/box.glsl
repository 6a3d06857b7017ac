//! summary  A rectangle, which may be turned and have round corners.
//! example  -p box size=70%,45% angle=20 corner=12
//! reads    position
//! makes    field
//! include  geometry
//! param    point center = 50%,50% "Its centre."
//! param    point size = 100%,100% [0, 10000000] "Its width and height."
//! param    float angle = 0 [-36000, 36000] "Degrees clockwise."
//! param    length corner = 0 [0, 10000000] "The corners' radius."
float apply(Params p) {
    float corner = min(p.corner, min(p.size.x, p.size.y) / 2.0);
    vec2 beyond = abs(unturned(position - p.center, p.angle)) - (p.size / 2.0 - corner);
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - corner;
}
