#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fragbake {

enum class ParamType {
    number,
    integer,
    toggle,
    choice,
    length,
    point,
    points,
    vector,
    color,
    color_key,
    gradient,
    palette,
    lut,
    image,
    channel,
    // Only lowering reads these.
    text,
    file,
    // The uniforms of a Godot or Shadertoy shader.
    numbers,
    texture,
    // Lowering supplies these; users never set them.
    scalar,
    table,
    source,
    statistic,
};

struct ParamTypeInfo {
    ParamType type;
    std::string_view name;     // in a kernel's header
    std::string_view glsl;     // of its member in `Params`
    std::string_view spelling; // how a user writes a value; empty if users cannot
};

std::span<const ParamTypeInfo> param_types();
const ParamTypeInfo& info_of(ParamType type);

struct Range {
    double least = 0;
    double most = 0;
};

struct UniformShape {
    int components = 1; // of one element
    int elements = 0;   // 0 unless it is an array
    bool whole = false;
    bool color = false;
};

struct Param {
    std::string name{};
    ParamType type = ParamType::number;
    std::optional<std::string> fallback{}; // the default, as a user would write it
    bool optional = false;                 // may be left out though it has no default
    std::optional<Range> range{};
    std::vector<std::string> choices{};
    std::string help{};
    bool is_input = false; // supplied by lowering, and hidden from users

    // Of a foreign shader's uniform, whose default is an expression that only the compiler works out.
    UniformShape shape{};
    std::string declared_type{};
    std::string declared_default{};

    [[nodiscard]] bool required() const { return !fallback && !optional; }
};

const Param* find_param(std::span<const Param> params, std::string_view name);

} // namespace fragbake
