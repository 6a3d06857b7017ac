#include "gl/gpu.hpp"

#include "gl/objects.hpp"
#include "image/convert.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/parallel.hpp"

#include <map>

namespace fragbake {
namespace {

Image prepared(Image image, const Sampling& sampling) {
    // llvmpipe filters 8-bit textures with 8-bit weights, and all others in float.
    if ((sampling.linear || sampling.mipmaps) && image.format.depth == Depth::u8)
        image = convert(image, {image.format.channels, Depth::u16});
    if (!sampling.upside_down)
        return image;
    Image flipped = make_image(image.size, image.format);
    for (int y = 0; y < image.size.height; ++y)
        std::copy_n(image.row(y), image.row_bytes(), flipped.row(image.size.height - 1 - y));
    return flipped;
}

} // namespace

struct Gpu::Objects {
    struct Constant {
        Image image; // held so that its address stays unique
        Texture texture;
    };

    Name vertex_array = make_vertex_array();
    std::map<uint64_t, Program> programs;
    std::map<Format, Target> targets;
    std::map<std::tuple<size_t, Format, bool>, Texture> scratch; // by unit, format, and whether it is sampled
    std::map<const void*, Constant> constants;
    size_t constant_bytes = 0;

    const Program& program(const ProgramText& text) {
        return programs.try_emplace(hash_of(text.fragment, hash_of(text.vertex)), text).first->second;
    }

    void bind(size_t unit, const TextureInput& input) {
        glActiveTexture(GLenum(GL_TEXTURE0 + unit));
        const Format format = input.image.format;
        if (!input.constant) {
            scratch.try_emplace({unit, format, input.sampling.has_value()}, format)
                .first->second.upload(input.image, input.part, input.sampling);
        } else if (const auto kept = constants.find(input.image.row(0)); kept != constants.end()) {
            kept->second.texture.bind();
        } else {
            constants.emplace(input.image.row(0), Constant{input.image, Texture(format)})
                .first->second.texture.upload(input.image, input.part, {});
            constant_bytes += input.image.byte_count();
        }
    }

    // Plans come and go, and must not leave all they ever used behind.
    void forget_if_full() {
        if (constants.size() > 256 || constant_bytes > size_t{512} << 20) {
            constants.clear();
            constant_bytes = 0;
        }
        if (programs.size() > 512)
            programs.clear();
    }
};

Gpu::Gpu(const std::string& device) : context_(device) {
    const Context::Use use(context_);
    objects_ = std::make_unique<Objects>();
    glBindVertexArray(objects_->vertex_array.get());
    glDisable(GL_DITHER);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_texture_);
}

Gpu::~Gpu() {
    try {
        const Context::Use use(context_);
        objects_.reset();
    } catch (const Error&) {
        static_cast<void>(objects_.release()); // They went with the context.
    }
}

void Gpu::compile(const ProgramText& program) {
    const Context::Use use(context_);
    objects_->program(program);
}

void Gpu::in_one_turn(const std::function<void()>& work) {
    const Context::Use use(context_);
    const WorkingAlone alone; // A helper's draw would wait for ever.
    work();
}

void Gpu::draw(Draw draw) {
    // Drivers convert two and three channels slowly, and would do it while other threads wait.
    for (TextureInput& input : draw.inputs) {
        if (input.image.format.channels == 2 || input.image.format.channels == 3) {
            input.image = convert(crop(input.image, input.part), {4, input.image.format.depth});
            input.part = whole(input.image.size);
        }
        if (input.sampling)
            input.image = prepared(input.image, *input.sampling);
    }

    const Context::Use use(context_);
    objects_->forget_if_full();
    objects_->program(draw.program).use(draw.uniforms);
    glActiveTexture(GL_TEXTURE0 + most_units - 1); // Keeps the target from displacing an input.
    Target& target = objects_->targets.try_emplace(draw.output.format, draw.output.format).first->second;
    target.begin(draw.part.size());
    for (size_t unit = 0; unit < draw.inputs.size(); ++unit)
        objects_->bind(unit, draw.inputs[unit]);
    if (!draw.program.vertex.empty())
        glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, draw.program.vertex.empty() ? 3 : 4);
    target.read(draw.output, draw.part);

    use.check_for_reset();
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        // After an error no texture can be trusted to have the size or the content that it is known by.
        objects_ = std::make_unique<Objects>();
        glBindVertexArray(objects_->vertex_array.get());
        for (int flags = 0; flags < 16 && glGetError() != GL_NO_ERROR; ++flags) {
        }
        fail("OpenGL {} (error {:#x}) while drawing {} pixels",
             error == GL_OUT_OF_MEMORY ? "ran out of memory" : "failed", error, to_string(draw.part.size()));
    }
}

} // namespace fragbake
