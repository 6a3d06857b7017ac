#pragma once

#include "batch/job.hpp"

namespace fragbake {

// The jobs of a fragbake.toml, in the file's order. Each job's name gives its place in the file.
std::vector<Job> load_project(const std::string& path);

} // namespace fragbake
