#pragma once

#include "gl/gpu.hpp"

#include <glad/gl.h>

#include <utility>

namespace fragbake {

// Everything here needs the context to be current, destructors included.

// Owns an OpenGL name.
class Name {
public:
    using Delete = void (*)(GLuint);
    Name(GLuint name, Delete destroy) : name_(name), destroy_(destroy) {}
    Name(Name&& other) noexcept : name_(std::exchange(other.name_, 0)), destroy_(other.destroy_) {}
    Name& operator=(Name&&) = delete;
    ~Name() { destroy_(name_); }

    [[nodiscard]] GLuint get() const { return name_; }

private:
    GLuint name_;
    Delete destroy_;
};

// Holds images of one or four channels; one channel reads as grey. It uses the active texture unit.
class Texture {
public:
    explicit Texture(Format format);

    void bind() const { glBindTexture(GL_TEXTURE_2D, name_.get()); }
    // Binds it, and makes it at least as large as `size`, or exactly as large. The content may be lost.
    void reserve(Size size, bool exactly);
    // Copies `part` of the image to the texture's origin. With `sampling`, the texture is exactly that part.
    void upload(const Image& image, Rect part, const std::optional<Sampling>& sampling);
    [[nodiscard]] GLuint name() const { return name_.get(); }

private:
    Name name_;
    Format format_;
    Size size_{};
};

// A texture to draw into.
class Target {
public:
    explicit Target(Format format);

    // Makes it the place that draws go to.
    void begin(Size size);
    void read(const Image& image, Rect part) const;

private:
    Texture texture_;
    Name framebuffer_;
};

class Program {
public:
    explicit Program(const ProgramText& text);
    void use(std::span<const Vec4> uniforms) const;

private:
    Name name_;
    GLint uniforms_ = -1;
};

Name make_vertex_array();

} // namespace fragbake
