#version 330 core
// A stage with a vertex shader of its own starts from a cleared target, which `discard` needs.
void main() { gl_Position = vec4((gl_VertexID & 1) * 2 - 1, (gl_VertexID & 2) - 1, 0.0, 1.0); }
