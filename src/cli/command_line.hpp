#pragma once

#include <string>
#include <vector>

namespace fragbake {

// Parses the words after the program's name and runs their command. Returns the exit code.
int execute(std::vector<std::string> words);

} // namespace fragbake
