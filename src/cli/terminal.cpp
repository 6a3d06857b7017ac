#include "cli/terminal.hpp"

#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

namespace fragbake {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe)
    return value == nullptr ? "" : value;
}

class MessageSink : public spdlog::sinks::base_sink<std::mutex> {
    void sink_it_(const spdlog::details::log_msg& message) override {
        const bool error = message.level >= spdlog::level::err;
        std::string label = error ? "error: " : message.level == spdlog::level::warn ? "warning: " : "";
        if (colored_ && !label.empty())
            label = fmt::format("\033[1;{}m{}\033[m", error ? 31 : 33, label);
        // A file's name or content must not be able to steer the terminal.
        std::string text(message.payload.data(), message.payload.size());
        std::ranges::replace_if(
            text, [](char c) { return uint8_t(c) < ' ' && c != '\n' && c != '\t'; }, '?');
        std::fputs(fmt::format("fragbake: {}{}\n", label, text).c_str(), stderr);
    }
    void flush_() override {}

    bool colored_ = shows_color(stderr);
};

} // namespace

void start_logging() {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("fragbake", std::make_shared<MessageSink>()));
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb";
}

bool shows_color(std::FILE* stream) {
    return is_terminal(stream) && environment("NO_COLOR").empty();
}

void ProgressBar::start(size_t total) {
    enabled_ = total > 1 && is_terminal(stderr) && spdlog::should_log(spdlog::level::info);
    total_ = total;
}

void ProgressBar::advance() {
    ++done_;
    if (!enabled_ || std::chrono::steady_clock::now() < next_draw_)
        return;
    next_draw_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    constexpr size_t width = 30;
    const size_t filled = std::min(width, width * done_ / total_);
    fmt::print(stderr, "\r[{}{}] {}/{}", std::string(filled, '#'), std::string(width - filled, '.'), done_,
               total_);
    shown_ = true;
}

void ProgressBar::hide() {
    if (std::exchange(shown_, false))
        std::fputs("\r\033[K", stderr);
}

} // namespace fragbake
