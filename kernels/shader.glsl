//! summary  Runs a Godot or Shadertoy shader, or a kernel, from a file. Its uniforms are further parameters.
//! example  -p shader file=samples/shaders/flash.gdshader strength=0.7
//! param    file file "The shader. `fragbake passes FILE` lists its parameters."
//! param    choice dialect = auto|godot3|godot4|shadertoy|kernel "What the file is written in."
//! param    float time = 0 "TIME or iTime, in seconds."
//! param    choice filter = nearest|linear|mipmap "How the image, and textures without a hint, are sampled. In Shadertoy the default is linear."
//! param    bool repeat = false "Whether those wrap around at their edges."
//! param    image screen = @image "What Godot's screen texture shows."
//! param    choice alpha = opaque|image|shader "For Shadertoy: the result is opaque, or has the image's alpha or the shader's."
// The code is the user's: src/kernel/dialects translates it.
