#include "kernel/dialects/godot.hpp"

#include "assets/godot_project.hpp"
#include "kernel/dialects/repairs.hpp"
#include "kernel/dialects/uniforms.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <set>

namespace fragbake {
namespace {

bool mentions_any(const ShaderSource& source, std::string_view names) {
    return std::ranges::any_of(words(names),
                               [&](std::string_view name) { return count_mentions(source, name) > 0; });
}

bool is_godot_3_project(const std::string& shader, const AssetSource& assets) {
    try {
        const std::string project = assets.read(resolve_godot_path("res://project.godot", shader));
        return project.find("config_version=4") != std::string::npos ||
               project.find("config_version=3") != std::string::npos;
    } catch (const Error&) {
        return false; // The shader stands alone.
    }
}

void check_shader_type(const ShaderSource& source, const Statement& statement) {
    if (statement.size() != 3)
        refuse(source, *statement[0], "expected `shader_type canvas_item;`");
    if (statement[1]->text != "canvas_item")
        refuse(source, *statement[1],
               fmt::format("shader_type {} needs a scene; only canvas_item shaders work on an image",
                           statement[1]->text));
}

// The other modes say how the result meets a scene, and so leave the result itself as it is.
void check_render_modes(const ShaderSource& source, const Statement& statement) {
    static const std::vector<std::string> known{
        "blend_mix",          "blend_add",      "blend_sub", "blend_mul",
        "blend_premul_alpha", "blend_disabled", "unshaded",  "skip_vertex_transform",
        "world_vertex_coords"};
    for (const Token* mode : std::span(statement).subspan(1)) {
        if (mode->text == "light_only")
            refuse(source, *mode,
                   "render_mode light_only needs a scene's lights, which an image does not have");
        if (mode->text != "," && mode->text != ";" && std::ranges::count(known, mode->text) == 0)
            refuse(source, *mode,
                   fmt::format("unknown render mode '{}'{}", mode->text, suggestion(mode->text, known)));
    }
}

// Removes what is not code, and light(), which Godot never runs without a light.
void remove_settings(ShaderSource& source) {
    for (const Statement& statement : statements_of(source)) {
        const std::string& first = statement[0]->text;
        if (first == "shader_type")
            check_shader_type(source, statement);
        else if (first == "render_mode")
            check_render_modes(source, statement);
        else if (first != "group_uniforms" && function_name(statement) != "light")
            continue;
        erase(statement);
    }
}

// After the user's own names have been changed, any of these is Godot's.
void refuse_scene_functions(const ShaderSource& source) {
    for (const Token& token : source.tokens)
        if (token.text == "texture_sdf" || token.text == "texture_sdf_normal" ||
            token.text == "sdf_to_screen_uv" || token.text == "screen_uv_to_sdf")
            refuse(source, token, token.text + " needs a scene's occluders, which an image does not have");
}

Statement function_called(ShaderSource& source, std::string_view name) {
    Statement tokens; // of all its definitions, since each branch of an #if may have one
    for (const Statement& statement : statements_of(source))
        if (as_written(function_name(statement)) == name)
            tokens.insert(tokens.end(), statement.begin(), statement.end());
    return tokens;
}

// One that vertex() does not set is for fragment() to hand to light(), and becomes a plain variable.
void translate_varyings(ShaderSource& source) {
    std::set<std::string> in_vertex;
    for (const Token* token : function_called(source, "vertex"))
        in_vertex.insert(token->text);
    for (const Statement& statement : statements_of(source)) {
        if (statement[0]->text != "varying")
            continue;
        bool flat = false;
        bool passed_on = false;
        bool after_type = false;
        for (Token* token : statement) {
            const std::string text = token->text;
            const bool is_type = is_value_type(text);
            flat |= text == "flat" || (is_type && (text[0] == 'i' || text[0] == 'u'));
            passed_on |= after_type && token->kind == Token::Kind::name && in_vertex.contains(text);
            after_type |= is_type;
            if (text == "varying" || text == "flat" || text == "smooth")
                erase({token});
        }
        if (passed_on)
            *statement[0] = {Token::Kind::name, flat ? "flat fb_varying" : "fb_varying", statement[0]->line,
                             statement[0]->file};
    }
}

// Helpers of fragment() may use what a vertex shader lacks, such as `discard` and derivatives.
void remove_fragment_functions(ShaderSource& source) {
    erase(function_called(source, "fragment"));
    const std::vector<Statement> statements = statements_of(source);
    // A function comes before its callers, so one sweep from the end finds all that are left unused.
    for (size_t i = statements.size(); i-- > 0;) {
        const std::string name = function_name(statements[i]);
        if (!name.empty() && statements[i][0]->file != 0 && count_mentions(source, name) == 1)
            erase(statements[i]);
    }
}

// Defines fb_has_NAME where the function stands, since that may be in an #if that is not taken.
void announce(ShaderSource& source, const std::string& function) {
    const std::vector<Token> line = tokenize("#define fb_has_" + function + "\n");
    std::vector<std::ptrdiff_t> places; // from the last, so that inserting moves none of the others
    for (const Statement& statement : statements_of(source))
        if (as_written(function_name(statement)) == function)
            places.insert(places.begin(), statement[0] - source.tokens.data());
    for (const std::ptrdiff_t place : places)
        source.tokens.insert(source.tokens.begin() + place, line.begin(), line.end());
}

// Godot takes 1f for a float, and GLSL only 1.f.
void complete_floats(ShaderSource& source) {
    for (Token& token : source.tokens)
        if (token.text.ends_with('f') && token.text.size() > 1 &&
            token.text.find_first_not_of("0123456789") == token.text.size() - 1)
            token.text.back() = '.';
}

// What kernels/lib/godot.glsl and godot-main.glsl need to know.
std::string switches_of(const ShaderSource& source, int version) {
    if (version == 4)
        return "";
    return count_mentions(source, "COLOR") > 0 ? "#define fb_godot3\n#define fb_starts_white\n"
                                               : "#define fb_godot3\n";
}

} // namespace

int godot_version_of(const ShaderSource& source, const AssetSource& assets) {
    if (mentions_any(source, "source_color hint_screen_texture hint_default_white hint_default_black "
                             "hint_default_transparent filter_nearest filter_linear filter_linear_mipmap "
                             "repeat_enable repeat_disable group_uniforms MODEL_MATRIX CANVAS_MATRIX #"))
        return 4;
    const bool is_3 = mentions_any(source, "hint_color hint_albedo hint_black hint_white hint_black_albedo "
                                           "SCREEN_TEXTURE WORLD_MATRIX EXTRA_MATRIX MODULATE NORMALMAP") ||
                      extension_of(source.files[1]) == "shader" ||
                      is_godot_3_project(source.files[1], assets);
    return is_3 ? 3 : 4;
}

ForeignShader translate_godot(ShaderSource source, int version) {
    const std::string switches = switches_of(source, version);
    remove_settings(source);
    free_reserved_names(source.tokens);
    free_global_names(source.tokens);
    refuse_scene_functions(source);
    translate_varyings(source);
    zero_variables(source.tokens);
    complete_floats(source);
    announce(source, "vertex");
    announce(source, "fragment");
    surround(source, "godot");

    ForeignShader shader{.gradient_width = version == 3 ? 2048 : 256};
    const std::string declarations = switches + translate_uniforms(source, shader);
    separate_signs(source.tokens);
    for (Sampler& sampler : shader.samplers)
        sampler.upside_down = version == 3 && sampler.content == Sampler::Content::screen;

    ShaderSource vertex = source;
    remove_fragment_functions(vertex);
    shader.vertex = stage_text(vertex, "#define fb_vertex_stage\n" + declarations);
    erase(function_called(source, "vertex"));
    shader.fragment = stage_text(source, declarations);
    return shader;
}

} // namespace fragbake
