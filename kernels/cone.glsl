//! summary  A wedge, such as a torch's beam or a field of view.
//! example  -p cone apex=10%,50% opening=50 length=80%
//! reads    position
//! makes    field
//! include  geometry
//! param    point apex = 50%,50% "Where it starts."
//! param    float angle = 0 [-36000, 36000] "Where it points, in degrees clockwise from +x."
//! param    float opening = 30 [0, 360] "The full angle, in degrees."
//! param    length length? [0, 10000000] "Where an arc ends it; endless if left out."
float apply(Params p) {
    vec2 at = unturned(position - p.apex, p.angle);
    at.y = abs(at.y);
    vec2 side = heading(p.opening / 2.0);
    float reach = p.has_length ? p.length : 1e9;
    float to_arc = length(at) - reach;
    if (p.opening >= 360.0)
        return to_arc;
    float to_side = length(at - side * clamp(dot(at, side), 0.0, reach));
    bool between_sides = side.x * at.y < side.y * at.x;
    return between_sides ? max(to_arc, -to_side) : to_side;
}
