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

bool any_in(const std::vector<std::string>& paths, const Paths& canonical, PathNames& names) {
    return std::ranges::any_of(
        paths, [&](const std::string& path) { return canonical.contains(names.canonical(path)); });
}

bool reads_from(const Tasks& reader, const Tasks& writer, const Paths& written) {
    PathNames names;
    for (const std::string& argument : reader.job.inputs)
        if (!writer.namer.folder().empty() &&
            PathNames::target(resolve(reader.job.base, argument)) == PathNames::target(writer.namer.folder()))
            return true;
    for (const Input& input : reader.found.inputs) {
        if (written.contains(names.canonical(input.path)))
            return true;
        for (size_t result = 0; result < reader.results_per_input(); ++result)
            if (any_in(reader.companions_of(input, result), written, names))
                return true;
    }
    return any_in(named_assets(reader), written, names);
}

// Depth-first, so that jobs keep their order where nothing forces another.
struct Ordering {
    const std::vector<Tasks>& jobs;
    const std::vector<Paths>& outputs;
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
        for (size_t other = 0; other < jobs.size(); ++other)
            if (other != job && reads_from(jobs[job], jobs[other], outputs[other]))
                visit(other);
        open.pop_back();
        order.push_back(job);
    }
};

Paths promised_to(size_t job, const std::vector<Paths>& outputs) {
    Paths promised;
    for (size_t other = 0; other < outputs.size(); ++other)
        if (other != job)
            promised.insert(outputs[other].begin(), outputs[other].end());
    return promised;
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
    std::vector<size_t> order;
    for (bool grown = true; grown;) {
        grown = false;
        for (size_t job = 0; job < all.size(); ++job) {
            within(jobs[job].name, [&] { find_task_inputs(all[job], promised_to(job, outputs)); });
            Paths paths = all.size() > 1 ? outputs_of(all[job]) : Paths();
            grown |= paths.size() > outputs[job].size();
            outputs[job] = std::move(paths);
        }
        Ordering ordering{all, outputs};
        for (size_t job = 0; job < all.size(); ++job)
            ordering.visit(job);
        order = ordering.order;
    }

    std::vector<Tasks> ordered;
    PathNames names;
    for (const size_t job : order) {
        within(jobs[job].name, [&] {
            if (all.size() == 1 || !any_in(named_assets(all[job]), promised_to(job, outputs), names))
                bind_variants(all[job]);
            require_inputs(all[job].found, jobs[job].inputs);
        });
        ordered.push_back(std::move(all[job]));
    }
    return ordered;
}

} // namespace fragbake
