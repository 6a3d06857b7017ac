#include "kernel/dialects/shader_file.hpp"

#include "kernel/dialects/godot.hpp"
#include "kernel/dialects/shadertoy.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

#include <algorithm>

namespace fragbake {
namespace {

Dialect dialect_of(const ShaderSource& source, const AssetSource& assets) {
    if (count_mentions(source, "shader_type") > 0)
        return godot_version_of(source, assets) == 3 ? Dialect::godot3 : Dialect::godot4;
    if (count_mentions(source, "mainImage") > 0)
        return Dialect::shadertoy;
    if (count_mentions(source, "apply") > 0)
        return Dialect::kernel;
    fail("{}: it has no `shader_type` (Godot), `mainImage` (Shadertoy) or `apply` (a kernel)",
         source.files[1]);
}

// The options of the pass that mean something to this shader. One that does not leaves its name to a uniform.
std::vector<Param> options_for(const ForeignShader& shader, Dialect dialect, bool reads_time) {
    std::vector<Param> options = builtin_pass("shader")->params;
    std::erase_if(options, [&](const Param& option) {
        const bool wanted = find_param(shader.params, option.name) != nullptr;
        if (option.name == "time")
            return wanted && !reads_time;
        if (option.name == "screen")
            return (wanted || dialect == Dialect::shadertoy) &&
                   std::ranges::count(shader.samplers, Sampler::Content::screen, &Sampler::content) == 0;
        return option.name == "file" || option.name == "dialect" ||
               (option.name == "alpha" && dialect != Dialect::shadertoy);
    });
    return options;
}

void rename_param(ForeignShader& shader, Param& param, const std::string& name) {
    for (Uniform& uniform : shader.uniforms)
        uniform.param = uniform.param == param.name ? name : uniform.param;
    for (Sampler& sampler : shader.samplers)
        sampler.param = sampler.param == param.name ? name : sampler.param;
    param.name = name;
}

} // namespace

Kernel load_shader(const std::string& path, Dialect dialect, const AssetSource& assets) {
    ShaderSource source = read_source(path, assets);
    if (dialect == Dialect::automatic)
        dialect = dialect_of(source, assets);
    if (dialect == Dialect::kernel)
        return parse_kernel(path, path, as_text(assets.read(path)), Role::pass);

    const bool toy = dialect == Dialect::shadertoy;
    const int version = dialect == Dialect::godot3 ? 3 : 4;
    const bool reads_time = toy || count_mentions(source, "TIME") > 0;
    ForeignShader shader =
        toy ? translate_shadertoy(std::move(source)) : translate_godot(std::move(source), version);

    const std::vector<Param> options = options_for(shader, dialect, reads_time);
    for (Param& param : shader.params)
        if (find_param(options, param.name) != nullptr || param.name == "file" || param.name == "dialect" ||
            param.name == "as")
            rename_param(shader, param, std::string(uniform_prefix) + param.name);
    Kernel kernel{.name = path,
                  .summary = toy ? "A Shadertoy shader." : fmt::format("A Godot {} shader.", version),
                  .reads = Reach::frame,
                  .params = shader.params};
    kernel.params.insert(kernel.params.end(), options.begin(), options.end());
    kernel.foreign = std::make_shared<const ForeignShader>(std::move(shader));
    return kernel;
}

} // namespace fragbake
