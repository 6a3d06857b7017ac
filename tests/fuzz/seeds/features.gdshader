shader_type canvas_item;
render_mode unshaded, blend_add;
#include "other.gdshaderinc"
group_uniforms look;
uniform vec4 colors[2] : source_color = {vec4(1.0), vec4(0.5, 0.0, 1e-2, 1.0)};
uniform sampler2D ramp : hint_default_black, filter_linear_mipmap, repeat_enable;
uniform int steps : hint_range(1, 8) = 3;
varying flat vec2 at;
void vertex() { at = VERTEX; }
void fragment() { if (at.x < TIME) discard; COLOR *= texture(ramp, SCREEN_UV) + colors[steps & 1]; }
