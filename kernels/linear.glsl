//! summary  A ramp that rises from 0 to 1 along a line.
//! example  -p linear start=0,0 end=100%,100%
//! reads    position
//! makes    coverage
//! param    point start = 0,50% "Where it is 0."
//! param    point end = 100%,50% "Where it is 1. If this is `start`, the mask is 1 everywhere."
float apply(Params p) {
    vec2 span = p.end - p.start;
    float squared = dot(span, span);
    return squared > 0.0 ? clamp(dot(position - p.start, span) / squared, 0.0, 1.0) : 1.0;
}
