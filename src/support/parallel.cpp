#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <pthread.h>
#include <sched.h>
#include <system_error>
#include <thread>
#include <vector>

namespace fragbake {
namespace {

std::atomic<int> idle_cores = 0;
thread_local int reasons_to_work_alone = 0;

bool borrow_core() {
    int idle = reasons_to_work_alone > 0 ? 0 : idle_cores.load();
    while (idle > 0 && !idle_cores.compare_exchange_weak(idle, idle - 1)) {
    }
    return idle > 0;
}

// In a young process Linux often queues a new thread behind the one that made it, for milliseconds, while
// another core idles. Barring it from this core for a moment moves it.
void send_to_another_core(std::jthread& thread) {
    cpu_set_t allowed;
    const int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR(here, &others);
    for (const cpu_set_t& cores : {others, allowed})
        pthread_setaffinity_np(thread.native_handle(), sizeof cores, &cores);
}

} // namespace

void set_worker_count(int count) {
    idle_cores = count - 1;
}

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
    std::atomic<size_t> next = 0;
    std::mutex failure_mutex;
    std::exception_ptr failure;
    size_t failed_item = count;
    const auto attempt = [&](size_t item) {
        try {
            work(item);
        } catch (...) {
            const std::lock_guard lock(failure_mutex);
            next = count;
            if (item < failed_item) {
                failed_item = item;
                failure = std::current_exception();
            }
        }
    };
    const auto help = [&] {
        for (size_t item = next++; item < count; item = next++)
            attempt(item);
        ++idle_cores;
    };

    std::vector<std::jthread> helpers;
    for (size_t item = next++; item < count; item = next++) {
        for (size_t waiting = next; waiting < count && borrow_core(); ++waiting) {
            try {
                send_to_another_core(helpers.emplace_back(help));
            } catch (const std::system_error&) {
                break; // The system allows no more threads: the core stays lost, and the work goes on.
            }
        }
        attempt(item);
    }
    if (!helpers.empty()) {
        ++idle_cores; // The helpers' inner loops may use this core while it only waits.
        helpers.clear();
        --idle_cores;
    }
    if (failure)
        std::rethrow_exception(failure);
}

WorkingAlone::WorkingAlone() {
    ++reasons_to_work_alone;
}

WorkingAlone::~WorkingAlone() {
    --reasons_to_work_alone;
}

void parallel_rows(int rows, size_t pixels_per_row, const std::function<void(int, int)>& work) {
    constexpr size_t pixels_per_band = 1 << 18;
    const int band = int(std::max<size_t>(1, pixels_per_band / std::max<size_t>(1, pixels_per_row)));
    parallel_for((size_t(rows) + band - 1) / band, [&](size_t number) {
        const int first = int(number) * band;
        work(first, std::min(rows, first + band));
    });
}

} // namespace fragbake
