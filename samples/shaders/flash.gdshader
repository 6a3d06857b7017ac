// The flash of a sprite that has been hit. It fades over a second.
shader_type canvas_item;

uniform float strength : hint_range(0.0, 1.0) = 0.5;
uniform vec4 flash_color : source_color = vec4(1.0);

void fragment() {
	COLOR.rgb = mix(COLOR.rgb, flash_color.rgb, strength * max(1.0 - TIME, 0.0));
}
