#pragma once

#include "chain/chain.hpp"

#include <toml++/toml.h>

namespace fragbake {

// What presets and projects share. `file` is the name that errors give, and paths are relative to its folder.

toml::table parse_toml(std::string_view bytes, const std::string& file);

// "file:line".
std::string place_of(const toml::source_region& source);

// Refuses a key that is not `known` in any letter case, and gives the rest under their lower-case names.
std::map<std::string, const toml::node*> known_keys(const toml::table& table,
                                                    const std::vector<std::string>& known);

// A value as the command line would spell it; an array's items are joined by commas.
std::string text_of(const toml::node& node);
// An array's items, or the one value.
std::vector<std::string> texts_of(const toml::node& node);

// The tables of a [[name]] array.
std::vector<const toml::table*> tables_of(const toml::node& node, std::string_view name);

Variables variables_of(const toml::node& node, const std::string& base);
Chain passes_of(const toml::node& node, const std::string& base);

} // namespace fragbake
