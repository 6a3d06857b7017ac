#include "batch/tasks.hpp"

#include "support/error.hpp"

#include <unordered_set>

namespace fragbake {
namespace {

// Drops the scanned files that another input makes or reads as a sidecar, and inputs that are named twice.
void drop_derived_inputs(Tasks& tasks) {
    std::vector<Input>& inputs = tasks.found.inputs;
    PathNames names;
    std::unordered_set<uint64_t> derived;
    std::unordered_set<uint64_t> seen;
    // A folder of results that is not the scanned one was never entered, so it has nothing to drop.
    const std::string folder = tasks.namer.folder().empty() ? "" : PathNames::target(tasks.namer.folder());
    const bool apart =
        !folder.empty() && std::ranges::none_of(tasks.found.consulted, [&](const std::string& scanned) {
            return PathNames::target(scanned) == folder;
        });
    for (const Input& input : inputs) {
        for (size_t result = 0; result < tasks.results_per_input(); ++result) {
            std::vector<std::string> paths = tasks.companions_of(input, result);
            if (!apart)
                paths.push_back(tasks.outputs_of(input, result)[0]);
            for (const std::string& path : paths)
                if (const std::string name = names.canonical(path); name != names.canonical(input.path))
                    derived.insert(hash_of(name));
        }
    }
    const bool may_repeat = tasks.job.inputs.size() > 1 || !inputs.front().scanned;
    if (derived.empty() && !may_repeat)
        return;
    std::erase_if(inputs, [&](const Input& input) {
        const uint64_t name = hash_of(names.canonical(input.path));
        return (input.scanned && derived.contains(name)) ||
               !seen.insert(hash_of(input.relative(), name)).second;
    });
}

} // namespace

std::vector<std::string> Tasks::outputs_of(const Input& input, size_t result) const {
    std::vector<std::string> paths{namer.path_for(input, variants[result])};
    if (!job.atlas.empty())
        paths.push_back(without_extension(paths[0]) + "." + extension_of(atlas_of(input)));
    return paths;
}

std::string Tasks::atlas_of(const Input& input) const {
    Variables variables = job.settings;
    variables["path"] = {without_extension(input.path)};
    const Word atlas = substitute(Word{job.atlas, job.base}, variables);
    return resolve(atlas.base, atlas.text);
}

std::vector<std::string> Tasks::companions_of(const Input& input, size_t result) const {
    std::vector<std::string> paths;
    if (!job.atlas.empty())
        paths.push_back(atlas_of(input));
    for (auto [variant, end] = variants_of(result); variant < end; ++variant)
        for (std::string& path : sidecar_paths(variants[variant].chain, without_extension(input.path)))
            paths.push_back(std::move(path));
    return paths;
}

Dependencies Tasks::assets() const {
    Dependencies all = job.presets;
    for (const BoundVariant& variant : bound)
        all.insert(variant.dependencies.begin(), variant.dependencies.end());
    return all;
}

Tasks make_tasks(Job job, std::shared_ptr<AssetLibrary> library) {
    check_job(job);
    std::vector<Variant> variants = expand_variants(job.chain, job.settings, job.axes, *library);
    OutputNamer namer(job, variants[0]);
    return {std::move(job), std::move(library), std::move(variants), std::move(namer)};
}

void find_task_inputs(Tasks& tasks, const std::set<std::string>& promised) {
    const Job& job = tasks.job;
    if (job.size) {
        tasks.found = {{Input{}}};
        return;
    }
    const std::string& folder = tasks.namer.folder();
    tasks.found = find_inputs(
        {job.inputs, job.base, job.excludes, folder.empty() ? "" : PathNames::target(folder), promised});
    if (!tasks.found.inputs.empty())
        drop_derived_inputs(tasks);
}

void bind_variants(Tasks& tasks) {
    for (size_t i = tasks.bound.size(); i < tasks.variants.size(); ++i) {
        BoundChain chain = bind_chain(tasks.variants[i].chain, *tasks.library);
        tasks.bound.push_back({std::move(chain.dependencies), chain.per_input,
                               chain.complete ? std::make_shared<Recipe>(std::move(chain.passes)) : nullptr});
    }
}

} // namespace fragbake
