// Follows a Shadertoy shader.
void main() {
    vec4 fb_shaded = vec4(0.0);
    mainImage(fb_shaded, fb_pixel);
    fb_color = fb_with_alpha(fb_shaded);
}
