#pragma once

#include "batch/tasks.hpp"

namespace fragbake {

// One rule for Make, Ninja and CMake: `outputs` depend on every input, asset, list and scanned folder.
std::string depfile_text(const std::vector<Tasks>& jobs, const std::vector<std::string>& outputs);

} // namespace fragbake
