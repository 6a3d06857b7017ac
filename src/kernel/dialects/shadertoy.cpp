#include "kernel/dialects/shadertoy.hpp"

#include "kernel/dialects/repairs.hpp"
#include "kernel/dialects/uniforms.hpp"
#include "kernel/kernel.hpp"

#include <algorithm>

namespace fragbake {
namespace {

// Files that were saved for other players often declare Shadertoy's inputs, and call mainImage themselves.
void remove_scaffolding(ShaderSource& source) {
    std::vector<Token> prelude = tokenize(library_text("shadertoy"));
    const std::set<std::string> inputs = global_names(code_of(prelude));
    for (const Statement& statement : statements_of(source)) {
        const std::string& first = statement[0]->text;
        const bool declares_input =
            first == "uniform" &&
            std::ranges::any_of(statement, [&](const Token* token) { return inputs.contains(token->text); });
        if (declares_input || first == "out" || function_name(statement) == "main")
            erase(statement);
    }
}

// WebGL starts an `out` parameter at zero, and shaders add to their colour without setting it first.
void keep_initial_color(ShaderSource& source) {
    const std::vector<Token*> code = code_of(source.tokens);
    for (size_t i = 2; i < code.size(); ++i)
        if (code[i - 2]->text == "mainImage" && code[i]->text == "out")
            code[i]->text = "inout";
}

} // namespace

ForeignShader translate_shadertoy(ShaderSource source) {
    remove_scaffolding(source);
    keep_initial_color(source);
    free_reserved_names(source.tokens);
    zero_variables(source.tokens);
    for (Token& token : source.tokens)
        if (token.text == "gl_FragCoord")
            token.text = "fb_frag_coord";
    surround(source, "shadertoy");

    ForeignShader shader;
    const std::string declarations = translate_uniforms(source, shader);
    separate_signs(source.tokens);
    for (Sampler& sampler : shader.samplers)
        sampler.upside_down = true;
    shader.fragment = stage_text(source, declarations);
    shader.vertex.add(library_text("shadertoy-vertex"));
    return shader;
}

} // namespace fragbake
