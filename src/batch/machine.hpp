#pragma once

#include <condition_variable>
#include <cstddef>

namespace fragbake {

// What this process may use, given its affinity, its resource limits and its container's.
int usable_cores();
size_t usable_memory();

// Keeps many large files from being open at once. One alone is always let in.
class MemoryBudget {
public:
    explicit MemoryBudget(size_t bytes) : total_(bytes) {}

    class Share {
    public:
        Share(MemoryBudget& budget, size_t bytes);
        Share(const Share&) = delete;
        Share& operator=(const Share&) = delete;
        ~Share();

    private:
        MemoryBudget& budget_;
        size_t bytes_;
    };

    [[nodiscard]] size_t total() const { return total_; }

private:
    size_t total_;
    size_t taken_ = 0;
    std::mutex mutex_;
    std::condition_variable freed_;
};

} // namespace fragbake
