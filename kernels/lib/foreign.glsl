#version 330 core
// How both stages of a Godot or Shadertoy shader begin. Between them, these extensions give what the two
// languages have beyond GLSL 3.30; a driver that lacks one fails only the shaders that need it.
#extension GL_ARB_shading_language_420pack : enable
#extension GL_ARB_shading_language_packing : enable
#extension GL_ARB_arrays_of_arrays : enable
#extension GL_ARB_gpu_shader5 : enable
#extension GL_ARB_derivative_control : enable
#extension GL_ARB_texture_query_levels : enable
#extension GL_ARB_texture_query_lod : enable
#define textureQueryLod textureQueryLOD

// The slots are those of src/chain/stage.hpp and src/kernel/dialects/foreign_shader.hpp.
#define fb_size fb_u[0].zw
#define fb_time fb_u[2].x
#define fb_alpha_choice int(fb_u[2].y)

// A NaN would spread through later passes, where an engine's 8-bit target would have made it 0.
#define fb_finished(c) fb_rounded(clamp(mix(c, vec4(0.0), isnan(c)), fb_u[1].y, fb_u[1].z), fb_u[1].x)
