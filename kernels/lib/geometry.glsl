// Angles run clockwise from +x, since y runs down. Quarter turns are exact, whatever the driver's sine.
vec2 heading(float degrees) {
    float quarters = floor(degrees / 90.0 + 0.5);
    float rest = radians(degrees - 90.0 * quarters);
    vec2 along = rest == 0.0 ? vec2(1.0, 0.0) : normalize(vec2(cos(rest), sin(rest)));
    int turn = int(quarters) & 3;
    along = (turn & 1) == 0 ? along : vec2(-along.y, along.x);
    return turn < 2 ? along : -along;
}

// `offset` as a shape that is turned by `degrees` sees it.
vec2 unturned(vec2 offset, float degrees) {
    vec2 along = heading(degrees);
    return vec2(dot(offset, along), dot(offset, vec2(-along.y, along.x)));
}

float distance_to_segment(vec2 point, vec2 start, vec2 end) {
    vec2 span = end - start;
    float along = clamp(dot(point - start, span) / max(dot(span, span), 1e-20), 0.0, 1.0);
    return length(point - start - along * span);
}
