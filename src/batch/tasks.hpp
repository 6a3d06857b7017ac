#pragma once

#include "batch/naming.hpp"
#include "render/recipe.hpp"

namespace fragbake {

// One variant's chain, checked.
struct BoundVariant {
    Dependencies dependencies{};
    bool per_input = false;
    std::shared_ptr<Recipe> recipe{}; // null if it cannot be lowered before {path} is known
};

// A job with its inputs found and its results named.
struct Tasks {
    Job job;
    std::shared_ptr<AssetLibrary> library;
    std::vector<Variant> variants;
    OutputNamer namer;
    FoundInputs found{};
    std::vector<BoundVariant> bound{}; // empty until `bind_variants`

    // An input has one result for each variant, or one in all if they are joined into a sheet.
    [[nodiscard]] size_t results_per_input() const { return job.sheet_columns > 0 ? 1 : variants.size(); }
    // The picture, and its metadata if there is an atlas.
    [[nodiscard]] std::vector<std::string> outputs_of(const Input& input, size_t result) const;
    [[nodiscard]] std::string atlas_of(const Input& input) const;
    // The atlas and the {path} files that a result reads.
    [[nodiscard]] std::vector<std::string> companions_of(const Input& input, size_t result) const;
    // The presets and the files that the bound variants read, for all inputs alike.
    [[nodiscard]] Dependencies assets() const;
    // The variants that go into a result, as a range of their numbers.
    [[nodiscard]] std::pair<size_t, size_t> variants_of(size_t result) const {
        return {result, job.sheet_columns > 0 ? variants.size() : result + 1};
    }
};

// Checks the job and expands its variants; it does not yet look for inputs.
Tasks make_tasks(Job job, std::shared_ptr<AssetLibrary> library);

// Fills in `found`, leaving out the job's own outputs and sidecars.
void find_task_inputs(Tasks& tasks, const std::set<std::string>& promised);

// Loads the assets, and lowers every variant's chain.
void bind_variants(Tasks& tasks);

} // namespace fragbake
