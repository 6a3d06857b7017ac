#include "support/files.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

namespace fragbake {

bool Descriptor::close() {
    return number_ < 0 || ::close(std::exchange(number_, -1)) == 0;
}

std::string system_error_text() {
    return std::generic_category().message(errno);
}

std::string read_file(const std::string& path) {
    constexpr size_t largest = size_t{4} << 30;
    const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (file.get() < 0 || fstat(file.get(), &status) != 0)
        fail("cannot read it: {}", system_error_text());

    std::string bytes;
    // One byte more than the size, so that a plain file ends without the buffer growing.
    for (size_t filled = 0, room = size_t(status.st_size) + 1;;
         room = std::max(room, filled + filled / 2 + 1)) {
        if (room > largest)
            fail("it is larger than the limit of 4 GiB");
        bytes.resize(room);
        const ssize_t got = read(file.get(), &bytes[filled], room - filled);
        if (got < 0 && errno != EINTR)
            fail("cannot read it: {}", system_error_text());
        filled += size_t(std::max<ssize_t>(got, 0));
        if (got == 0 || (S_ISREG(status.st_mode) && filled == size_t(status.st_size))) {
            bytes.resize(filled);
            return bytes;
        }
    }
}

std::string as_text(std::string_view bytes) {
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        fail("it is saved as UTF-16; save it as UTF-8");
    if (bytes.find('\0') != std::string_view::npos)
        fail("it is not UTF-8 text");
    if (bytes.starts_with("\xef\xbb\xbf"))
        bytes.remove_prefix(3);
    std::string text = replace_all(bytes, "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    return text;
}

std::string extension_of(std::string_view path) {
    const size_t dot = path.find_last_of("./");
    return dot == std::string_view::npos || path[dot] == '/' ? "" : lowercase(path.substr(dot + 1));
}

bool is_file(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && !S_ISDIR(status.st_mode);
}

std::string resolve(const std::string& base, const std::string& path) {
    if (base.empty() || path.starts_with('/'))
        return path;
    return base + (base.ends_with('/') ? "" : "/") + path;
}

std::string folder_of(std::string_view path) {
    const size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "" : std::string(path.substr(0, std::max<size_t>(slash, 1)));
}

} // namespace fragbake
