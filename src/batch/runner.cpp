#include "batch/runner.hpp"

#include "batch/job_run.hpp"
#include "batch/schedule.hpp"
#include "support/error.hpp"

#include <spdlog/spdlog.h>

namespace fragbake {
namespace {

bool needs_gpu(const Tasks& tasks) {
    const auto may_draw = [](const BoundVariant& variant) {
        return !variant.recipe || variant.recipe->draws();
    };
    return tasks.bound.empty() || std::ranges::any_of(tasks.bound, may_draw);
}

// llvmpipe's own threads do not pay if most draws are so small that handing them over takes longer than they
// do, nor if the draws are light and a few workers keep the cores busy anyway.
bool draws_best_alone(const Tasks& tasks, size_t workers) {
    constexpr int64_t small_file = 4096;
    constexpr size_t small_cell = size_t{128} * 128;
    const std::vector<Input>& inputs = tasks.found.inputs;
    const auto small_files = size_t(
        std::ranges::count_if(inputs, [](const Input& input) { return input.state.bytes < small_file; }));
    if ((tasks.job.grid && tasks.job.grid->cell.area() < small_cell) ||
        (inputs.size() > 16 && small_files * 10 > inputs.size() * 9))
        return true;
    if (tasks.bound.empty() || !tasks.bound[0].recipe)
        return false;
    const Plan& plan = *tasks.bound[0].recipe->general_plan();
    const bool light =
        std::ranges::all_of(plan.stages, [](const auto& stage) { return stage.second.pointwise; });
    return plan.color_only || (light && workers <= 4 && inputs.size() > workers);
}

// Compiles everything that is bound, so that a wrong shader stops the run before anything is written.
void compile_all(Gpu& gpu, const std::vector<Tasks>& jobs) {
    for (const Tasks& tasks : jobs)
        for (const BoundVariant& variant : tasks.bound)
            if (variant.recipe)
                within(tasks.job.name, [&] { variant.recipe->compile(gpu); });
}

} // namespace

std::string run_jobs(std::vector<Tasks>& jobs, const RunOptions& options, const Observer& observer) {
    const std::vector<std::vector<bool>> share = share_of(jobs, options.shard);
    size_t results = 0;
    for (const std::vector<bool>& mine : share)
        results += size_t(std::ranges::count(mine, true));
    observer.begin(results);

    const bool one_thread = options.workers == 1 || std::ranges::all_of(jobs, [&](const Tasks& tasks) {
                                return draws_best_alone(tasks, options.workers);
                            });
    prepare_environment({options.device, one_thread ? 0 : options.workers});
    Workshop shop{options, observer, MemoryBudget(usable_memory() / 2)};
    if (options.incremental && !options.check)
        shop.journal.emplace(options.root, options.dry_run);

    for (size_t job = 0; job < jobs.size(); ++job) {
        Tasks& tasks = jobs[job];
        if (job > 0) // Earlier jobs may have written what this one reads.
            for (Input& input : tasks.found.inputs)
                input.state = state_of(input.path);
        if (std::ranges::count(share[job], true) == 0 && tasks.found.unreadable.empty())
            continue;
        // It stays unbound if an asset is not ready, which holds back all of its results.
        const auto unready = [&](const std::string& path) {
            return shop.unready.contains(shop.names.canonical(path));
        };
        const bool late = tasks.bound.empty();
        if (late && std::ranges::none_of(named_assets(tasks), unready))
            within(tasks.job.name, [&] { bind_variants(tasks); });

        JobRun run(tasks, job, share[job], shop);
        if (!run.has_work())
            continue;
        run.bake_all([&] {
            const bool starts =
                !shop.gpu && std::any_of(jobs.begin() + ptrdiff_t(job), jobs.end(), needs_gpu);
            if (starts) {
                shop.gpu = std::make_unique<Gpu>(options.device);
                spdlog::debug("renderer: {}", shop.gpu->renderer());
            }
            if (starts || (late && shop.gpu))
                compile_all(*shop.gpu, jobs);
        });
    }
    // The driver is left to the end of the process: taking it down would add a twentieth to a short run.
    return shop.gpu ? shop.gpu.release()->renderer() : "";
}

} // namespace fragbake
