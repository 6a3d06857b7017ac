#pragma once

#include "batch/tasks.hpp"

namespace fragbake {

// One rule for Make, Ninja and CMake: `outputs` depend on every input, asset, list and scanned folder.
// A `stamp` takes their place as the target and depends on them too. If its path is absolute, all are.
std::string depfile_text(const std::vector<Tasks>& jobs, const std::vector<std::string>& outputs,
                         const std::string& stamp);

// Writing into a scanned folder makes that folder newer than what was written, and a build tool would then
// never come to rest. This touches the `targets` that have fallen behind.
void touch_past_folders(const std::vector<Tasks>& jobs, const std::vector<std::string>& targets);

} // namespace fragbake
