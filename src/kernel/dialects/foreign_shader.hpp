#pragma once

#include "kernel/glsl_text.hpp"
#include "kernel/param.hpp"

namespace fragbake {

// A foreign shader's part of `fb_u[]` follows the two slots that every stage has.
constexpr int options_slot = 2; // the time, and the position of the `alpha` choice

// x of its first slot says whether a value was given. The numbers follow, `rows` to a slot.
struct Uniform {
    std::string param;
    int slot = 0;
    int rows = 1;
};

struct Sampler {
    // What it shows unless its parameter is given.
    enum class Content { image, screen, white, black, transparent, flat_normal };

    std::string param{}; // empty for the image and the screen
    Content content = Content::white;
    std::optional<bool> linear{}; // where its hints say nothing, the pass decides
    std::optional<bool> repeat{};
    bool mipmaps = false;
    bool upside_down = false;
};

// A Godot or Shadertoy shader as a whole GLSL program, whose text does not depend on any value.
struct ForeignShader {
    GlslText fragment{};
    GlslText vertex{};
    std::vector<Param> params{};
    std::vector<Uniform> uniforms{};
    std::vector<Sampler> samplers{}; // the n-th is fb_unitN
    int slots = options_slot + 1;
    int gradient_width = 256;
};

} // namespace fragbake
