// Hue is in turns.
vec3 to_hsv(vec3 rgb) {
    float most = max(rgb.r, max(rgb.g, rgb.b));
    float chroma = most - min(rgb.r, min(rgb.g, rgb.b));
    vec3 sixths = (rgb.gbr - rgb.brg) / max(chroma, 1e-20) + vec3(0.0, 2.0, 4.0);
    float hue = most == rgb.r ? sixths.r : most == rgb.g ? sixths.g : sixths.b;
    return vec3(fract(hue / 6.0), chroma / max(most, 1e-20), most);
}

vec3 from_hsv(vec3 hsv) {
    vec3 from_primary = abs(fract(hsv.x - vec3(0.0, 1.0, 2.0) / 3.0 + 0.5) - 0.5) * 6.0;
    return hsv.z * (1.0 - hsv.y * clamp(from_primary - 1.0, 0.0, 1.0));
}
