#pragma once

#include "batch/outcome.hpp"
#include "batch/shards.hpp"

namespace fragbake {

// How to bake, as against what.
struct RunOptions {
    int workers = 1;
    std::string device{};
    bool incremental = false;
    std::string root{}; // the folder that holds the incremental state
    bool touch_skipped = false;
    bool check = false;
    double tolerance = 1;
    bool dry_run = false;
    Shard shard{};
};

struct Observer {
    std::function<void(size_t results)> begin;
    std::function<void(const Outcome&)> finished; // called by one thread at a time
};

// Bakes scheduled jobs in order. A fault of one file goes to the observer and the rest go on; what it throws
// is a fault of the call, or NoContext. Returns the renderer's name, if one was needed.
std::string run_jobs(std::vector<Tasks>& jobs, const RunOptions& options, const Observer& observer);

} // namespace fragbake
