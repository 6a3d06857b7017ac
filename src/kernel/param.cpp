#include "kernel/param.hpp"

#include <algorithm>

namespace fragbake {

std::span<const ParamTypeInfo> param_types() {
    using enum ParamType;
    static constexpr ParamTypeInfo types[] = {
        {number, "float", "float", "a number"},
        {integer, "int", "int", "a whole number"},
        {toggle, "bool", "bool", "`true` or `false`"},
        {choice, "choice", "int", "one of the listed words"},
        {length, "length", "float", "pixels, or `N%` of the frame's shorter side"},
        {point, "point", "vec2",
         "`x,y` in pixels or `%` of the width and height, from the top left; one value sets both"},
        {points, "points", "Table", "`x,y,x,y,...`"},
        {vector, "vector", "vec3", "`x,y,z`"},
        {color, "color", "vec4",
         "`#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa` (the `#` is optional) or a CSS name"},
        {color_key, "color-key", "vec4", "a colour, whose alpha counts only if it is written"},
        {gradient, "gradient", "Table", "a file, a built-in name, or stops such as `#000,#f80@0.3,#fff`"},
        {palette, "palette", "Table", "a file, or colours such as `#000,#f80,#fff`"},
        {lut, "lut", "Table", "a `.cube` file or a Hald image"},
        {image, "image", "vec4",
         "a file, `@NAME` for a result put aside with `as=NAME`, `@input`, or `@image` for the image so far"},
        {channel, "channel", "float",
         "a number, or an image followed by `:r` (the default), `:g`, `:b` or `:a`"},
        {text, "text", "", "any text"},
        {file, "file", "", "a path"},
        {numbers, "numbers", "",
         "`x,y,...` for a shader's vector, matrix or array; or a colour, or a palette"},
        {texture, "texture", "",
         "an image or a gradient, followed by any of `:nearest`, `:linear`, `:mipmap`, `:repeat` and "
         "`:clamp`"},
        {scalar, "scalar", "float", ""},
        {table, "table", "Table", ""},
        {source, "source", "Source", ""},
        {statistic, "statistic", "vec4", ""},
    };
    return types;
}

const ParamTypeInfo& info_of(ParamType type) {
    return *std::ranges::find(param_types(), type, &ParamTypeInfo::type);
}

const Param* find_param(std::span<const Param> params, std::string_view name) {
    const auto found = std::ranges::find(params, name, &Param::name);
    return found == params.end() ? nullptr : &*found;
}

} // namespace fragbake
