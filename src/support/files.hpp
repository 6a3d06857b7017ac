#pragma once

#include <string>
#include <string_view>

namespace fragbake {

// Owns a file descriptor; negative if opening failed.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    [[nodiscard]] int get() const { return number_; }
    // False if data that was written may be lost.
    bool close();

private:
    int number_;
};

// The text for the current `errno`.
std::string system_error_text();

// A whole file; "-" is standard input. Errors do not name the file.
std::string read_file(const std::string& path);

// A text file's bytes without a byte-order mark and with "\n" for every line end.
std::string as_text(std::string_view bytes);

// In lower case and without the dot.
std::string extension_of(std::string_view path);

// Whether `path` names something other than a folder.
bool is_file(const std::string& path);

// `path` as seen from the working directory, given that it was written as seen from `base`.
std::string resolve(const std::string& base, const std::string& path);

// The folder part of `path`; empty if it has none.
std::string folder_of(std::string_view path);

} // namespace fragbake
