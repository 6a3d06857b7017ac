// Drivers round as they please when they store a float in 8 or 16 bits, so it is done here.
vec4 fb_rounded(vec4 value, float levels) {
    return levels > 0.0 ? floor(clamp(value, 0.0, 1.0) * levels + 0.5) / levels : value;
}
