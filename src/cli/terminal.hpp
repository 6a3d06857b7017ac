#pragma once

#include <chrono>
#include <cstdio>
#include <string>

namespace fragbake {

// Sends spdlog's messages to standard error, as "fragbake: error: ...".
void start_logging();

bool is_terminal(std::FILE* stream);
// True for a terminal, unless NO_COLOR is set.
bool shows_color(std::FILE* stream);

// A line on standard error that shows how far a run is, if that is a terminal and the run lasts.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { hide(); }

    void start(size_t total);
    void advance();
    // Call it before printing anything else.
    void hide();

private:
    bool enabled_ = false;
    bool shown_ = false;
    size_t total_ = 0;
    size_t done_ = 0;
    std::chrono::steady_clock::time_point next_draw_;
};

} // namespace fragbake
