#pragma once

#include <cstddef>
#include <functional>

namespace fragbake {

// How many threads may work at once, the caller's included. Until this is called, one.
void set_worker_count(int count);

// Calls `work` for 0 .. count-1 and rethrows the exception of the lowest item that threw. Calls nest:
// an inner loop borrows whichever cores the outer one leaves idle, so one large file still uses them all.
void parallel_for(size_t count, const std::function<void(size_t)>& work);

// While it lives, this thread's loops borrow no core: for when other threads would only wait for this one.
class WorkingAlone {
public:
    WorkingAlone();
    WorkingAlone(const WorkingAlone&) = delete;
    WorkingAlone& operator=(const WorkingAlone&) = delete;
    ~WorkingAlone();
};

// Splits `rows` into bands that are each worth a thread, and calls `work(first, end)` for each.
void parallel_rows(int rows, size_t pixels_per_row, const std::function<void(int, int)>& work);

} // namespace fragbake
