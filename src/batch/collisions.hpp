#pragma once

#include "batch/tasks.hpp"

namespace fragbake {

// Refuses two results for one path, a result over a file that its job reads, and a result whose format
// cannot be written. `others` are further files that the run writes.
void check_outputs(const std::vector<Tasks>& jobs, const std::vector<std::string>& others);

} // namespace fragbake
