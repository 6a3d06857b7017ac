#pragma once

#include "chain/asset_library.hpp"
#include "chain/chain.hpp"

namespace fragbake {

// One `--vary`.
struct Axis {
    std::string name{};
    std::vector<Word> values{};
};

struct Variant {
    std::string name{};              // its labels joined by '-'; empty if nothing varies
    Variables labels{};              // what each {NAME} is in an output path
    std::vector<std::string> axes{}; // the labels that differ between variants
    Chain chain{};                   // with everything but {path} filled in
};

constexpr size_t most_variants = 65536;

// One variant for each combination of the axes' values, the last axis changing fastest. The targets of a
// swap map are one more axis, {map}. `settings` override the presets' variables.
std::vector<Variant> expand_variants(Chain chain, const Variables& settings, std::vector<Axis> axes,
                                     AssetLibrary& library);

} // namespace fragbake
