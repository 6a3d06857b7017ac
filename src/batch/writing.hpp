#pragma once

#include "batch/paths.hpp"

#include <vector>

namespace fragbake {

struct OutputFile {
    std::string path; // "-" is standard output
    std::string bytes;
};

// Each file appears whole or not at all, and none appears unless all could be written. Folders are made as
// needed, and errors name the file.
std::vector<FileState> write_files(const std::vector<OutputFile>& files);
void write_file(const std::string& path, std::string bytes);

// For a command with one output, which may be empty for none.
void refuse_overwriting(const std::string& output, const std::vector<std::string>& sources);

// Has Ctrl-C and SIGTERM wait for the writes under way, so that they leave nothing half done, and turns a
// file-size limit into an error. Call it before any other thread starts.
void guard_writes_against_signals();

} // namespace fragbake
