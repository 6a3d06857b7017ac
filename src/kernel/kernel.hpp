#pragma once

#include "kernel/glsl_text.hpp"
#include "kernel/param.hpp"

#include <memory>

namespace fragbake {

struct ForeignShader;

// Coverage runs from 0 to 1. A field is signed distance in pixels, negative inside.
enum class Kind { image, coverage, field, statistic };

// What a kernel needs to know about a pixel, from least to most.
enum class Reach { color, position, radius, frame };

// A pass, or a step that lowering inserts, as its GLSL file declares it. See docs/shaders.md.
struct Kernel {
    std::string name;
    std::string summary{};
    std::string example{};
    Kind makes = Kind::image;
    Reach reads = Reach::color;
    std::string radius{};     // the parameter that bounds Reach::radius
    bool keeps_alpha = false; // lets a later silhouette skip this pass
    bool makes_data = false;
    std::vector<Param> params{};

    // `code` declares PREFIXParams and PREFIXapply. The struct's members are the `members`, in order, each
    // optional one followed by its has_NAME.
    std::string prefix{};
    std::vector<Param> members{};
    bool reads_pixel = true; // false if `apply` takes the `Params` alone
    GlslText code{};

    std::shared_ptr<const ForeignShader> foreign{}; // a Godot or Shadertoy shader has this and no `code`
};

// A `step` is internal, and takes none of the options that all passes share.
enum class Role { pass, step };

Kernel parse_kernel(const std::string& name, const std::string& file, std::string_view text, Role role);

// The built-in kernels, each parsed on first use. An unknown name is an Error with the near miss.
std::shared_ptr<const Kernel> builtin_pass(const std::string& name);
std::shared_ptr<const Kernel> builtin_step(const std::string& name);
std::vector<std::string> builtin_pass_names();

// The options that every mask pass takes.
const std::vector<Param>& mask_options();

// The text of kernels/lib/NAME.glsl.
std::string_view library_text(const std::string& name);

} // namespace fragbake
