#pragma once

#include "assets/source.hpp"
#include "chain/chain.hpp"

namespace fragbake {

struct Preset {
    std::string description{};
    Variables variables{};
    Chain chain{};
};

// The TOML text of each built-in preset.
std::map<std::string, std::string_view> builtin_presets();
std::string_view builtin_preset(const std::string& name);

Preset parse_preset(std::string_view bytes, const std::string& file);

// A built-in name, or else a file.
Preset load_preset(const std::string& name, const AssetSource& source);

} // namespace fragbake
