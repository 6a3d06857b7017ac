#pragma once

#include "batch/paths.hpp"

#include <set>
#include <vector>

namespace fragbake {

struct Input {
    std::string path;      // "-" is standard input, and empty is a blank canvas
    size_t name_start = 0; // where the part begins that an output folder mirrors
    bool scanned = false;  // found in a folder, and not named by the user
    FileState state{};

    [[nodiscard]] std::string relative() const { return path.substr(name_start); }
};

inline const std::set<std::string> nothing_promised;

struct InputSearch {
    std::vector<std::string> arguments{}; // files, folders and @lists
    std::string base{};
    std::vector<std::string> excludes{};
    std::string skipped_folder{}; // canonical
    // Canonical paths of files that will exist by the time they are read.
    const std::set<std::string>& promised = nothing_promised;
};

struct FoundInputs {
    std::vector<Input> inputs{};
    std::vector<std::string> consulted{};                          // the folders and lists that were read
    std::vector<std::string> missing{};                            // arguments that name nothing
    std::vector<std::pair<std::string, std::string>> unreadable{}; // folders, each with the cause
};

// Folders are searched recursively, in sorted order, without hidden files.
FoundInputs find_inputs(const InputSearch& search);

// Fails if some folder could not be read.
void require_readable(const FoundInputs& found);

// Fails if an argument names nothing, or if there is no image at all.
void require_inputs(const FoundInputs& found, const std::vector<std::string>& arguments);

} // namespace fragbake
