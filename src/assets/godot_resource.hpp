#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fragbake {

struct GodotProperty {
    int line = 0;
    std::string name{};  // in lower case
    std::string value{}; // as written, without comments
};

// A heading such as [sub_resource type="Gradient" id=1], and the properties below it.
struct GodotSection {
    int line = 0;
    std::string tag{};  // in lower case
    std::string type{}; // in lower case; for [resource], the type of the file
    std::string id{};
    std::string name{}; // of a node
    std::string path{}; // of an external resource
    std::vector<GodotProperty> properties{};
};

// A value such as PackedFloat32Array(0, 1) or SubResource("id").
struct GodotCall {
    std::string function{};                    // in lower case; empty if the value is no call
    std::vector<std::string_view> arguments{}; // without quotes
};

// The text of a .tres or .tscn file of Godot 3 or 4. The first section is the file's own heading.
std::vector<GodotSection> parse_godot_resource(std::string_view text);

GodotCall to_godot_call(std::string_view value);

} // namespace fragbake
