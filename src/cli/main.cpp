#include "batch/writing.hpp"
#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "gl/context.hpp"
#include "support/error.hpp"

#include <malloc.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

namespace fragbake {
namespace {

int report_failures(int argc, char** argv) {
    try {
        const int code = execute({argv + std::min(argc, 1), argv + argc});
        if (std::fflush(stdout) != 0)
            fail("cannot write to standard output: {}", system_error_text());
        return code;
    } catch (const NoContext& error) {
        spdlog::error("{}", error.what());
        return exit_no_context;
    } catch (const std::bad_alloc&) {
        spdlog::error("there is not enough memory");
        return exit_file_failed;
    } catch (const std::exception& error) {
        spdlog::error("{}", error.what());
        return exit_wrong_call;
    }
}

} // namespace
} // namespace fragbake

int main(int argc, char** argv) {
    // Buffers below the pool's size, the driver's among them, stay with malloc instead of being mapped anew.
    mallopt(M_MMAP_THRESHOLD, 8 << 20);  // NOLINT(concurrency-mt-unsafe)
    mallopt(M_TRIM_THRESHOLD, 32 << 20); // NOLINT(concurrency-mt-unsafe)
    // The driver starts with ten megabytes of small allocations, for which a heap would grow page by page.
    mallopt(M_TOP_PAD, 16 << 20); // NOLINT(concurrency-mt-unsafe)
    // Each thread's own arena reserves 64 MiB of addresses, which `ulimit -v` counts.
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1); // NOLINT(concurrency-mt-unsafe)
    fragbake::guard_writes_against_signals();
    fragbake::start_logging();
    const int code = fragbake::report_failures(argc, argv);
    // Everything is written by now, and the driver's static destructors would add a tenth to a short run.
    std::fflush(nullptr);
    std::_Exit(code);
}
