#pragma once

#include "batch/journal.hpp"
#include "batch/tasks.hpp"
#include "batch/writing.hpp"

namespace fragbake {

// A result's atlas and {path} files, and the further files that those read, which only loading them tells.
std::vector<std::string> side_files_of(const Tasks& tasks, const Input& input, size_t result);

// Decides which of a bound job's results have to be baked again, and records those that were. Thread-safe.
class Staleness {
public:
    // `options` is whatever else changes the bytes, such as the choice of device.
    Staleness(const Tasks& tasks, const Journal& journal, std::string root, const std::string& options);

    // Why the result is stale, or nothing. With `touch_fresh`, a fresh one gets the present time.
    [[nodiscard]] std::optional<std::string> reason(const Input& input, size_t result,
                                                    bool touch_fresh) const;

    // To be taken before the sources are read, so that a change while they are baked is noticed next time.
    [[nodiscard]] Fingerprint sources_of(const Input& input, size_t result, uint64_t input_hash) const;
    void record(size_t result, Fingerprint sources, const std::vector<OutputFile>& files,
                const std::vector<FileState>& states) const;

    // Call it when the job is done, so that the next run can tell which asset changed.
    void record_assets() const;

private:
    struct Recipe {
        uint64_t chain = 0;
        uint64_t assets = 0;
        Dependencies files{};
    };
    [[nodiscard]] uint64_t key_of(const std::string& path) const;
    [[nodiscard]] std::string changed_assets(const Recipe& recipe) const;

    const Tasks& tasks_;
    const Journal& journal_;
    std::string root_;
    std::vector<Recipe> recipes_; // one for each of an input's results
};

} // namespace fragbake
