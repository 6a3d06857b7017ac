#include "batch/paths.hpp"

#include "support/files.hpp"
#include "support/hash.hpp"

#include <fcntl.h>

#include <array>
#include <filesystem>

namespace fragbake {
namespace {

int64_t nanoseconds(timespec time) {
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

} // namespace

FileState state_of(const struct stat& status) {
    // The change time cannot be set back, as the modification time can.
    const std::array<int64_t, 4> facts{status.st_size, nanoseconds(status.st_mtim),
                                       nanoseconds(status.st_ctim), int64_t(status.st_ino)};
    return {hash_of({reinterpret_cast<const char*>(facts.data()), sizeof facts}) | 1, status.st_size,
            nanoseconds(status.st_ctim), S_ISDIR(status.st_mode)};
}

FileState state_of(const std::string& path) {
    struct stat status {};
    if (lstat(path.c_str(), &status) != 0)
        return {};
    if (!S_ISLNK(status.st_mode))
        return state_of(status);
    FileState state = stat(path.c_str(), &status) == 0 ? state_of(status) : FileState{};
    state.is_link = true;
    return state;
}

void touch(const std::string& path) {
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
}

std::string PathNames::canonical(const std::string& path) {
    const auto [folder, is_new] = folders_.try_emplace(folder_of(path));
    if (is_new)
        folder->second = target(folder->first);
    return resolve(folder->second, file_name_of(path));
}

std::string PathNames::target(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path absolute = fs::absolute(path.empty() ? "." : path);
    std::string resolved = fs::weakly_canonical(absolute, error);
    if (error) // A loop of links or a closed folder; whoever opens it will say so.
        resolved = absolute.lexically_normal();
    if (resolved.size() > 1 && resolved.ends_with('/'))
        resolved.pop_back();
    return resolved;
}

bool is_below(const std::string& path, const std::string& folder) {
    return path.size() > folder.size() && path.starts_with(folder) &&
           (folder == "/" || path[folder.size()] == '/');
}

std::string file_name_of(const std::string& path) {
    return path.substr(path.rfind('/') + 1);
}

std::string without_extension(const std::string& path) {
    const size_t dot = path.find_last_of("./");
    return dot == std::string::npos || path[dot] == '/' ? path : path.substr(0, dot);
}

} // namespace fragbake
