// The built-ins of a canvas_item shader, for a sprite that is not centred and exactly fills the screen.
uniform sampler2D TEXTURE : fb_image;
uniform sampler2D SCREEN_TEXTURE : hint_screen_texture, filter_linear_mipmap;
uniform sampler2D NORMAL_TEXTURE : hint_normal;
uniform sampler2D SPECULAR_SHININESS_TEXTURE;

#define RENDERER_COMPATIBILITY 0
#define RENDERER_MOBILE 1
#define RENDERER_FORWARD_PLUS 2
#define CURRENT_RENDERER RENDERER_COMPATIBILITY

const float PI = 3.141592653589793;
const float TAU = 6.283185307179586;
const float E = 2.718281828459045;
const bool AT_LIGHT_PASS = false;
float TIME = fb_time;
vec2 TEXTURE_PIXEL_SIZE = 1.0 / fb_size;
vec2 SCREEN_PIXEL_SIZE = 1.0 / fb_size;
vec4 REGION_RECT = vec4(0.0, 0.0, 1.0, 1.0);
vec4 MODULATE = vec4(1.0);
vec4 COLOR = vec4(1.0);

// Godot 3's screen starts at the bottom left.
#ifdef fb_godot3
const float fb_down = -1.0;
#define dFdy(value) (-dFdy(value))
#else
const float fb_down = 1.0;
#endif

#ifdef fb_vertex_stage
#define fb_varying out
vec2 UV = vec2(gl_VertexID & 1, gl_VertexID >> 1);
vec2 VERTEX = UV * fb_size;
int VERTEX_ID = int[](0, 3, 1, 2)[gl_VertexID]; // Godot goes round the quad, down the left side first.
int INSTANCE_ID = 0;
vec4 INSTANCE_CUSTOM = vec4(0.0);
vec4 CUSTOM0 = vec4(0.0);
vec4 CUSTOM1 = vec4(0.0);
float POINT_SIZE = 1.0;
mat4 MODEL_MATRIX = mat4(1.0);
mat4 CANVAS_MATRIX = mat4(1.0);
mat4 WORLD_MATRIX = mat4(1.0);
mat4 EXTRA_MATRIX = mat4(1.0);
mat4 SCREEN_MATRIX = mat4(2.0 / fb_size.x, 0.0, 0.0, 0.0, 0.0, fb_down * 2.0 / fb_size.y, 0.0, 0.0,
                          0.0, 0.0, 1.0, 0.0, -1.0, -fb_down, 0.0, 1.0);
mat4 PROJECTION_MATRIX = SCREEN_MATRIX;
#else
#define fb_varying in
out vec4 fb_color;
#endif

fb_varying vec2 fb_uv;
fb_varying vec2 fb_vertex;
fb_varying vec4 fb_vertex_color;

#ifndef fb_vertex_stage
vec2 UV = fb_uv;
vec2 VERTEX = fb_vertex;
vec4 FRAGCOORD = vec4(gl_FragCoord.x, fb_down > 0.0 ? gl_FragCoord.y : fb_size.y - gl_FragCoord.y, gl_FragCoord.zw);
vec2 SCREEN_UV = FRAGCOORD.xy * SCREEN_PIXEL_SIZE;
vec2 POINT_COORD = vec2(0.0);

// Only lights would read these.
vec3 NORMAL = vec3(0.0, 0.0, 1.0);
vec3 NORMAL_MAP = vec3(0.5, 0.5, 1.0);
vec3 NORMALMAP = vec3(0.0, 0.0, 1.0);
float NORMAL_MAP_DEPTH = 1.0;
float NORMALMAP_DEPTH = 1.0;
vec4 SPECULAR_SHININESS = vec4(1.0);
vec2 SHADOW_VERTEX = fb_vertex;
vec3 LIGHT_VERTEX = vec3(fb_vertex, 0.0);
#endif
