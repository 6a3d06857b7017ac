#pragma once

#include "batch/machine.hpp"
#include "batch/production.hpp"
#include "batch/runner.hpp"
#include "batch/staleness.hpp"

namespace fragbake {

// What the jobs of one run share.
struct Workshop {
    const RunOptions& options;
    const Observer& observer;
    MemoryBudget budget;
    std::unique_ptr<Gpu> gpu{};
    std::optional<Journal> journal{};
    std::set<std::string> unready{}; // canonical paths of results that failed, or that a dry run would write
    PathNames names{};
    std::mutex mutex{}; // for the observer and the two members above
};

// Takes one job's inputs through the workers.
class JobRun {
public:
    // Settles the results that need no baking: those of other shards, fresh ones, and all of a dry run.
    JobRun(const Tasks& tasks, size_t job_number, const std::vector<bool>& share, Workshop& shop);

    [[nodiscard]] bool has_work() const { return !work_.empty(); }
    // Nothing is baked until `prepare` has returned. That may take as long as a small run, so inputs are
    // decoded meanwhile.
    void bake_all(const std::function<void()>& prepare);

private:
    struct Wanted {
        size_t result = 0;
        std::string reason{};
        Fingerprint sources{};
    };
    struct Work {
        const Input* input = nullptr;
        std::vector<Wanted> wanted{};
        std::optional<std::string> bytes{};
        std::unique_ptr<Production> production{};
        std::string error{};
    };

    Work triage(size_t number, const std::vector<bool>& share);
    bool reads_unready(const Input& input, size_t result);
    void read(Work& work);
    void load(Work& work);
    void bake(Work& work);
    void finish(Work& work, const Wanted& wanted);
    [[nodiscard]] Outcome outcome_of(const Input& input, size_t result, Status status) const;
    void report(const Outcome& outcome);

    const Tasks& tasks_;
    size_t number_;
    Workshop& shop_;
    std::optional<Staleness> staleness_;
    bool others_unready_;
    std::vector<Work> work_;
};

} // namespace fragbake
