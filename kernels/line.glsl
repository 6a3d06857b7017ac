//! summary  A straight stroke with round ends.
//! example  -p line start=15%,80% end=85%,20% width=14
//! reads    position
//! makes    field
//! include  geometry
//! param    point start "One end."
//! param    point end "The other."
//! param    length width = 1 [0, 10000000] "Its thickness."
float apply(Params p) { return distance_to_segment(position, p.start, p.end) - p.width / 2.0; }
