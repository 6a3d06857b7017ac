#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <string>
#include <unordered_map>

namespace fragbake {

// What one `stat` says about a file.
struct FileState {
    uint64_t stamp = 0; // changes whenever the content may have; 0 if there is no such file
    int64_t bytes = 0;
    int64_t changed = 0; // in nanoseconds
    bool is_folder = false;
    bool is_link = false; // the rest then describes its target
};

FileState state_of(const struct stat& status);
FileState state_of(const std::string& path);

// Gives a file the present time, if it exists.
void touch(const std::string& path);

// Tells whether two spellings name the same file, existing or not.
class PathNames {
public:
    // Absolute, with no links among its folders. A link as the last part stays, as it does for `rename`.
    std::string canonical(const std::string& path);
    // With that link followed too.
    static std::string target(const std::string& path);

private:
    std::unordered_map<std::string, std::string> folders_;
};

// Whether `path` lies somewhere below `folder`; both are canonical.
bool is_below(const std::string& path, const std::string& folder);

std::string file_name_of(const std::string& path);
std::string without_extension(const std::string& path);

} // namespace fragbake
