#pragma once

#include "assets/source.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"
#include "support/memo.hpp"

#include <any>

namespace fragbake {

// Files that were read, with a hash of each one's content.
using Dependencies = std::map<std::string, uint64_t>;

// Reads from disk, and notes each file in `dependencies`, which must outlive it.
inline AssetSource recording_source(std::string base, Dependencies& dependencies) {
    return {std::move(base), [&dependencies](const std::string& path) {
                std::string bytes = read_file(path);
                dependencies[path] = hash_of(bytes);
                return bytes;
            }};
}

// Loads each asset once, however many variants and threads ask for it.
class AssetLibrary {
public:
    // `key` tells the asset from all others with that `base`, and `load` takes an AssetSource.
    template <class Load>
    auto get(const std::string& key, const std::string& base, Dependencies& dependencies, Load&& load) {
        using Entry = std::pair<decltype(load(AssetSource{})), Dependencies>;
        const auto make = [&] {
            Dependencies files;
            auto asset = load(recording_source(base, files));
            return std::make_shared<const Entry>(std::move(asset), std::move(files));
        };
        const auto entry = std::any_cast<std::shared_ptr<const Entry>>(loaded_.get({key, base}, make));
        dependencies.insert(entry->second.begin(), entry->second.end());
        return std::shared_ptr<const typename Entry::first_type>(entry, &entry->first);
    }

private:
    Memo<std::pair<std::string, std::string>, std::any> loaded_;
};

} // namespace fragbake
