#include "gl/objects.hpp"

#include "gl/program_cache.hpp"
#include "support/hash.hpp"

#include <fmt/core.h>

namespace fragbake {
namespace {

struct Transfer {
    GLint internal;
    GLenum channels;
    GLenum type;
};

Transfer transfer_of(Format format) {
    const bool gray = format.channels == 1;
    const GLenum channels = gray ? GL_RED : GL_RGBA;
    if (format.depth == Depth::u8)
        return {gray ? GL_R8 : GL_RGBA8, channels, GL_UNSIGNED_BYTE};
    if (format.depth == Depth::u16)
        return {gray ? GL_R16 : GL_RGBA16, channels, GL_UNSIGNED_SHORT};
    return {gray ? GL_R32F : GL_RGBA32F, channels, GL_FLOAT};
}

GLuint generated(void (*generate)(GLsizei, GLuint*)) {
    GLuint name = 0;
    generate(1, &name);
    return name;
}

void apply(const Sampling& sampling) {
    const GLint plain = sampling.linear ? GL_LINEAR : GL_NEAREST;
    const GLint with_mipmaps = sampling.linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, plain);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, sampling.mipmaps ? with_mipmaps : plain);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, sampling.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    if (sampling.mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
}

std::string log_of(GLuint name, PFNGLGETSHADERINFOLOGPROC get_log) {
    std::string log(16384, '\0');
    GLsizei length = 0;
    get_log(name, GLsizei(log.size()), &length, log.data());
    log.resize(length);
    return log;
}

void attach(GLuint program, GLenum type, std::string_view text) {
    const Name shader(glCreateShader(type), glDeleteShader);
    const char* start = text.data();
    const auto length = GLint(text.size());
    glShaderSource(shader.get(), 1, &start, &length);
    glCompileShader(shader.get());
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader.get(), GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE)
        throw ShaderError(log_of(shader.get(), glGetShaderInfoLog), type == GL_VERTEX_SHADER);
    glAttachShader(program, shader.get());
}

void link(GLuint program, std::string_view vertex, std::string_view fragment) {
    attach(program, GL_FRAGMENT_SHADER, fragment);
    attach(program, GL_VERTEX_SHADER, vertex);
    if (GLAD_GL_ARB_get_program_binary != 0)
        glProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE)
        throw ShaderError(log_of(program, glGetProgramInfoLog), false);
}

// One triangle that covers the target.
constexpr std::string_view covering_vertex_shader = R"(#version 330 core
void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0.0, 1.0); })";

} // namespace

Texture::Texture(Format format)
    : name_(generated(glGenTextures), [](GLuint name) { glDeleteTextures(1, &name); }), format_(format) {
    bind();
    apply({});
    const GLint as_gray[] = {GL_RED, GL_RED, GL_RED, GL_ONE};
    if (format.channels == 1)
        glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, as_gray);
}

void Texture::reserve(Size size, bool exactly) {
    bind();
    if (exactly ? size == size_ : contains(whole(size_), whole(size)))
        return;
    // Growing both ways suits a run of similar sizes, but not a wide strip after a tall one.
    const Size grown{std::max(size.width, size_.width), std::max(size.height, size_.height)};
    constexpr size_t small = size_t{1} << 20;
    size_ = exactly || grown.area() > std::max(small, 2 * size.area()) ? size : grown;
    const Transfer transfer = transfer_of(format_);
    glTexImage2D(GL_TEXTURE_2D, 0, transfer.internal, size_.width, size_.height, 0, transfer.channels,
                 transfer.type, nullptr);
}

void Texture::upload(const Image& image, Rect part, const std::optional<Sampling>& sampling) {
    reserve(part.size(), sampling.has_value());
    const Transfer transfer = transfer_of(format_);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image.size.width);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, part.width, part.height, transfer.channels, transfer.type,
                    image.at(part.x, part.y));
    if (sampling)
        apply(*sampling);
}

Target::Target(Format format)
    : texture_(format),
      framebuffer_(generated(glGenFramebuffers), [](GLuint name) { glDeleteFramebuffers(1, &name); }) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
}

void Target::begin(Size size) {
    texture_.reserve(size, false);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.get());
    glViewport(0, 0, size.width, size.height);
}

void Target::read(const Image& image, Rect part) const {
    const Transfer transfer = transfer_of(image.format);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.get());
    glPixelStorei(GL_PACK_ROW_LENGTH, image.size.width);
    glReadPixels(0, 0, part.width, part.height, transfer.channels, transfer.type, image.at(part.x, part.y));
}

Program::Program(const ProgramText& text) : name_(glCreateProgram(), glDeleteProgram) {
    const std::string_view vertex = text.vertex.empty() ? covering_vertex_shader : text.vertex;
    if (const uint64_t sources = hash_of(text.fragment, hash_of(vertex));
        !load_cached_program(name_.get(), sources)) {
        link(name_.get(), vertex, text.fragment);
        cache_program(name_.get(), sources);
    }
    glUseProgram(name_.get());
    uniforms_ = glGetUniformLocation(name_.get(), "fb_u");
    for (int unit = 0; unit < most_units; ++unit)
        glUniform1i(glGetUniformLocation(name_.get(), fmt::format("fb_unit{}", unit).c_str()), unit);
}

void Program::use(std::span<const Vec4> uniforms) const {
    glUseProgram(name_.get());
    glUniform4fv(uniforms_, GLsizei(uniforms.size()), uniforms.front().data());
}

Name make_vertex_array() {
    return {generated(glGenVertexArrays), [](GLuint name) { glDeleteVertexArrays(1, &name); }};
}

} // namespace fragbake
