#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace fragbake {

// A fault that the user can mend. The exit code follows from when it is thrown: while a call is being
// checked, or while one file is being baked.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
    throw Error(fmt::format(message, std::forward<Args>(args)...));
}

// Runs `work` and puts "`place`: " before any Error, so that low layers need not know file names.
template <class Work>
auto within(std::string_view place, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        if (place.empty())
            throw;
        fail("{}: {}", place, error.what());
    }
}

} // namespace fragbake
