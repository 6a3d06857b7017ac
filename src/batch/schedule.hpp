#pragma once

#include "batch/tasks.hpp"

namespace fragbake {

// Finds every job's inputs, counting what the other jobs will write, and puts each job after those whose
// results it reads. Refuses a cycle. A job whose assets are such results is left unbound until its turn.
std::vector<Tasks> schedule_jobs(const std::vector<Job>& jobs);

// The files that a job's chain names, as far as that can be told without loading them.
std::vector<std::string> named_assets(const Tasks& tasks);

} // namespace fragbake
