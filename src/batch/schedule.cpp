#include "batch/schedule.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

namespace fragbake {
namespace {

using Paths = std::set<std::string>;

Paths outputs_of(const Tasks& tasks) {
    PathNames names;
    Paths paths;
    for (const Input& input : tasks.found.inputs)
        for (size_t result = 0; result < tasks.results_per_input(); ++result)
            for (const std::string& path : tasks.outputs_of(input, result))
                paths.insert(names.canonical(path));
    return paths;
}

// For each job, the others whose results it reads.
using Needs = std::vector<std::set<size_t>>;

Needs needs_of(const std::vector<Tasks>& jobs, const std::vector<Paths>& outputs) {
    // A folder of results counts even while it is empty, so that a cycle shows without any file.
    std::unordered_multimap<std::string, size_t> writers;
    for (size_t job = 0; job < jobs.size(); ++job) {
        for (const std::string& path : outputs[job])
            writers.emplace(path, job);
        if (!jobs[job].namer.folder().empty())
            writers.emplace(PathNames::target(jobs[job].namer.folder()), job);
    }
    Needs needs(jobs.size());
    PathNames names;
    for (size_t job = 0; job < jobs.size(); ++job) {
        const Tasks& tasks = jobs[job];
        const auto reads = [&](const std::string& canonical) {
            for (auto [writer, end] = writers.equal_range(canonical); writer != end; ++writer)
                needs[job].insert(writer->second);
        };
        for (const std::string& argument : tasks.job.inputs)
            reads(PathNames::target(resolve(tasks.job.base, argument)));
        for (const std::string& path : named_assets(tasks))
            reads(names.canonical(path));
        for (const Input& input : tasks.found.inputs) {
            reads(names.canonical(input.path));
            for (size_t result = 0; result < tasks.results_per_input(); ++result)
                for (const std::string& path : tasks.companions_of(input, result))
                    reads(names.canonical(path));
        }
        needs[job].erase(job);
    }
    return needs;
}

// Depth-first, so that jobs keep their order where nothing forces another.
struct Ordering {
    const std::vector<Tasks>& jobs;
    Needs needs;
    std::vector<size_t> order{};
    std::vector<size_t> open{};

    void visit(size_t job) {
        if (std::ranges::count(order, job) > 0)
            return;
        if (const auto start = std::ranges::find(open, job); start != open.end()) {
            std::string cycle;
            for (auto member = start; member != open.end(); ++member)
                cycle += jobs[*member].job.name + " reads the results of ";
            fail("the jobs form a cycle: {}{}", cycle, jobs[job].job.name);
        }
        open.push_back(job);
        for (const size_t other : needs[job])
            visit(other);
        open.pop_back();
        order.push_back(job);
    }
};

// Binds the job, unless an asset of it has yet to be baked. Then it checks all that it can without that one,
// by treating it as it does a {path} file.
void bind_or_check(Tasks& tasks, const Paths& promised) {
    PathNames names;
    const auto is_promised = [&](const std::string& path) {
        return promised.contains(names.canonical(path));
    };
    if (promised.empty() || std::ranges::none_of(named_assets(tasks), is_promised))
        return bind_variants(tasks);
    for (const Variant& variant : tasks.variants) {
        Chain chain = variant.chain;
        for (PassCall& call : chain)
            for (auto& [key, word] : call.settings)
                if (is_promised(file_named_by(word)))
                    word.text = "{path}";
        bind_chain(chain, *tasks.library);
    }
}

// One atlas for all inputs is part of the call, so its absence is not the fault of each of them.
void require_fixed_atlas(const Tasks& tasks, const Paths& promised) {
    if (tasks.job.atlas.empty() || std::ranges::count(placeholders_in(tasks.job.atlas), "path") > 0)
        return;
    const std::string path = tasks.atlas_of({});
    if (!is_file(path) && !promised.contains(PathNames().canonical(path)))
        fail("--atlas {}: there is no such file", path);
}

} // namespace

std::vector<std::string> named_assets(const Tasks& tasks) {
    Paths paths;
    for (const Variant& variant : tasks.variants)
        for (const PassCall& call : variant.chain)
            for (const auto& [key, word] : call.settings)
                paths.insert(file_named_by(word));
    return {paths.begin(), paths.end()};
}

std::vector<Tasks> schedule_jobs(const std::vector<Job>& jobs) {
    const auto library = std::make_shared<AssetLibrary>();
    std::vector<Tasks> all;
    all.reserve(jobs.size());
    for (const Job& job : jobs)
        all.push_back(within(job.name, [&] { return make_tasks(job, library); }));

    // One job's results may be another's inputs, whose results are a third's: repeat until no more appear.
    std::vector<Paths> outputs(all.size());
    Paths promised;
    std::vector<size_t> order{0};
    for (bool grown = true; grown;) {
        grown = false;
        for (size_t job = 0; job < all.size(); ++job) {
            for (const std::string& path : outputs[job])
                promised.erase(path);
            within(jobs[job].name, [&] { find_task_inputs(all[job], promised); });
            Paths paths = all.size() > 1 ? outputs_of(all[job]) : Paths();
            grown |= paths.size() > outputs[job].size();
            promised.insert(paths.begin(), paths.end());
            outputs[job] = std::move(paths);
        }
        if (all.size() > 1) {
            Ordering ordering{all, needs_of(all, outputs)};
            for (size_t job = 0; job < all.size(); ++job)
                ordering.visit(job);
            order = ordering.order;
        }
    }

    // Only what earlier jobs write is promised to a job, which leaves out its own results.
    std::vector<Tasks> ordered;
    promised.clear();
    for (const size_t job : order) {
        within(jobs[job].name, [&] {
            bind_or_check(all[job], promised);
            require_fixed_atlas(all[job], promised);
            require_inputs(all[job].found, jobs[job].inputs);
        });
        promised.merge(outputs[job]);
        ordered.push_back(std::move(all[job]));
    }
    return ordered;
}

} // namespace fragbake
