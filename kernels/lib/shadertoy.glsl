// Shadertoy's inputs. Its y runs upward, so the channels are loaded upside down.
uniform sampler2D iChannel0 : fb_image, filter_linear;
uniform sampler2D iChannel1 : hint_black, filter_linear_mipmap, repeat_enable;
uniform sampler2D iChannel2 : hint_black, filter_linear_mipmap, repeat_enable;
uniform sampler2D iChannel3 : hint_black, filter_linear_mipmap, repeat_enable;
uniform vec4 iMouse;
uniform vec4 iDate = vec4(2000, 0, 1, fb_time);

vec3 iResolution = vec3(fb_size, 1.0);
float iTime = fb_time;
float iGlobalTime = fb_time;
float iFrameRate = 60.0;
float iTimeDelta = 1.0 / 60.0;
int iFrame = int(round(fb_time * 60.0));
float iSampleRate = 44100.0;
float iChannelTime[4] = float[4](fb_time, fb_time, fb_time, fb_time);
vec3 iChannelResolution[4] = vec3[4](vec3(textureSize(iChannel0, 0), 1), vec3(textureSize(iChannel1, 0), 1),
                                     vec3(textureSize(iChannel2, 0), 1), vec3(textureSize(iChannel3, 0), 1));

vec4 fb_frag_coord = vec4(gl_FragCoord.x, fb_size.y - gl_FragCoord.y, gl_FragCoord.zw);
out vec4 fb_color;

#define HW_PERFORMANCE 1
#define dFdy(value) (-dFdy(value))
#define texture2D texture
#define texture2DLodEXT textureLod

// Before the user's macros, which may take any plain name.
vec4 fb_with_alpha(vec4 color) {
    float own = texelFetch(iChannel0, ivec2(fb_frag_coord.xy), 0).a;
    return fb_finished(vec4(color.rgb, fb_alpha_choice == 0 ? 1.0 : fb_alpha_choice == 1 ? own : color.a));
}
vec2 fb_pixel = fb_frag_coord.xy;
