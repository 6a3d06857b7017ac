#pragma once

#include "image/color.hpp"

namespace fragbake {

// JSON as the user wrote it. Unlike a nlohmann document it knows each value's line and keeps members
// that share a key, so that one cannot silently replace another.
struct JsonValue {
    enum class Kind { string, literal, list, object };

    Kind kind = Kind::literal;
    int line = 0;
    std::string key{};  // if it is a member of an object
    std::string text{}; // of a string or a literal
    std::vector<JsonValue> items{};
};

// Comments are allowed.
JsonValue parse_json_tree(const std::string& text);

// A colour's text, or [r, g, b] or [r, g, b, a] from 0 to 255.
Color json_color(const JsonValue& value);
Palette json_colors(const JsonValue& list);

} // namespace fragbake
