//! summary  A polygon, which may be concave. Where it crosses itself, the even-odd rule holds.
//! example  -p polygon points=50%,8%,90%,90%,50%,65%,10%,90%
//! reads    position
//! makes    field
//! include  geometry
//! param    points points "Its corners, in order."
float apply(Params p) {
    float nearest = 1e9;
    bool inside = false;
    vec2 start = entry(p.points, p.points.count - 1).xy;
    for (int i = 0; i < p.points.count; ++i) {
        vec2 end = entry(p.points, i).xy;
        nearest = min(nearest, distance_to_segment(position, start, end));
        vec2 a = start - position;
        vec2 b = end - position;
        bool crosses_ray = (a.y > 0.0) != (b.y > 0.0) && (a.x * b.y > a.y * b.x) == (b.y > 0.0);
        inside = inside != crosses_ray;
        start = end;
    }
    return inside ? -nearest : nearest;
}
