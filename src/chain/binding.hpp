#pragma once

#include "assets/swap_map.hpp"
#include "chain/asset_library.hpp"
#include "chain/chain.hpp"
#include "kernel/kernel.hpp"
#include "kernel/value.hpp"

namespace fragbake {

// A pass whose values are checked and whose files are loaded.
struct Pass {
    std::string name{};
    std::string place{}; // what its errors begin with
    std::shared_ptr<const Kernel> kernel{};
    std::map<std::string, Value, std::less<>> values{}; // an optional parameter that was left out is absent
    std::string as{};
    std::shared_ptr<const std::vector<Swap>> swap_map{};

    [[nodiscard]] bool has(std::string_view key) const { return values.contains(key); }
    [[nodiscard]] bool given(std::string_view key) const { return has(key) && (*this)[key].given; }
    const Value& operator[](std::string_view key) const { return values.find(key)->second; }
    [[nodiscard]] bool is(std::string_view key, std::string_view choice) const;
};

struct BoundChain {
    std::vector<Pass> passes{};
    Dependencies dependencies{};
    bool per_input = false; // some value has {path}, so each input needs a binding of its own
    bool complete = true;   // false if a value that waits for {path} has no stand-in
};

// The input that {path} stands for. Its files are kept apart so that they go when it is done.
struct Sidecars {
    std::string path; // without its extension
    AssetLibrary library{};
};

// A built-in pass. If the name is that of something else, the error says where that belongs.
std::shared_ptr<const Kernel> pass_named(const std::string& name);

// `chain` has its variables filled in. Without `sidecars`, a value with {path} is not loaded.
BoundChain bind_chain(const Chain& chain, AssetLibrary& library, Sidecars* sidecars = nullptr);

// The file that a value names, if it names one.
std::string file_named_by(const Word& word);

// The files that the chain's {path} values name for one input.
std::vector<std::string> sidecar_paths(const Chain& chain, const std::string& path);

std::shared_ptr<const std::vector<Swap>> load_swap_map(const Word& file, AssetLibrary& library,
                                                       Dependencies& dependencies);

} // namespace fragbake
