//! summary  A ramp that rises from 0 to 1 away from a point.
//! example  -p radial invert=true
//! reads    position
//! makes    coverage
//! param    point center = 50%,50% "Where it is 0."
//! param    length radius = 50% [0, 10000000] "How far away it is 1."
float apply(Params p) { return p.radius > 0.0 ? min(distance(position, p.center) / p.radius, 1.0) : 1.0; }
