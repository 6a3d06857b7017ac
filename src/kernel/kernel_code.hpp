#pragma once

#include "kernel/kernel.hpp"

namespace fragbake {

struct SourceFile {
    std::string name;
    std::string_view text;
};

// Fills in the `prefix`, `members` and `code` of a kernel whose header has been read.
void generate_code(Kernel& kernel, const std::vector<SourceFile>& files);

} // namespace fragbake
