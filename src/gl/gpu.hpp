#pragma once

#include "gl/context.hpp"
#include "image/color.hpp"
#include "image/image.hpp"
#include "image/sampling.hpp"

#include <functional>
#include <optional>

namespace fragbake {

// Its text is the compiler's log.
struct ShaderError : std::runtime_error {
    ShaderError(const std::string& log, bool of_vertex)
        : std::runtime_error(log), in_vertex_shader(of_vertex) {}
    bool in_vertex_shader;
};

// A program takes `uniform vec4 fb_u[]` and the samplers fb_unit0, fb_unit1...
struct ProgramText {
    std::string_view fragment;
    // If not empty, it places the four corners of a triangle strip, and what is not drawn is transparent.
    std::string_view vertex{};
};

constexpr int most_units = 32;

struct TextureInput {
    Image image;
    Rect part;
    bool constant = false;              // the same image comes again, so it is worth keeping
    std::optional<Sampling> sampling{}; // for `texture()`; without it, only `texelFetch()` works
};

struct Draw {
    ProgramText program;
    std::vector<Vec4> uniforms;
    std::vector<TextureInput> inputs;
    Image output; // of one or four channels
    Rect part;    // of the output, to be filled
};

// Uploads, draws and reads back. Thread-safe: draws take turns, as they would inside llvmpipe anyway.
class Gpu {
public:
    explicit Gpu(const std::string& device);
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;
    ~Gpu();

    // Programs are kept by their text, so this only brings a ShaderError forward.
    void compile(const ProgramText& program);
    void draw(Draw draw);
    // Keeps other threads out while `work` draws. Changing threads costs as much as a small draw.
    void in_one_turn(const std::function<void()>& work);

    [[nodiscard]] int largest_texture() const { return largest_texture_; }
    [[nodiscard]] const std::string& renderer() const { return context_.renderer(); }

private:
    struct Objects;
    Context context_;
    std::unique_ptr<Objects> objects_;
    int largest_texture_ = 0;
};

} // namespace fragbake
