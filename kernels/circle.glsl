//! summary  A disc.
//! example  -p circle radius=40% -p circle center=65%,40% radius=35% op=subtract
//! reads    position
//! makes    field
//! param    point center = 50%,50% "Its centre."
//! param    length radius = 50% [0, 10000000] "Its radius."
float apply(Params p) { return distance(position, p.center) - p.radius; }
