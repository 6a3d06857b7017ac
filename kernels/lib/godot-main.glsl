// Follows a Godot shader, whose own names have been given the prefix fb0_.
#ifdef fb_vertex_stage
void main() {
#ifdef fb_has_vertex
    fb0_vertex();
#endif
    fb_uv = UV;
    fb_vertex = VERTEX;
    fb_vertex_color = COLOR;
    gl_Position = vec4(2.0 * VERTEX / fb_size - 1.0, 0.0, 1.0);
}
#else
void main() {
    COLOR = fb_vertex_color;
#ifndef fb_starts_white
    COLOR *= texture(TEXTURE, UV);
#endif
#ifdef fb_has_fragment
    fb0_fragment();
#endif
    fb_color = fb_finished(COLOR);
}
#endif
