#include "batch/machine.hpp"

#include "support/files.hpp"
#include "support/text.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace fragbake {
namespace {

// The numbers on a file's first line; none if it is missing or says that there is no limit.
std::vector<double> numbers_in(const std::string& path) {
    std::string line;
    std::getline(std::ifstream(path), line);
    std::vector<double> numbers;
    for (const std::string_view word : words(line)) {
        const auto number = to_number(word);
        if (!number || *number <= 0)
            return {};
        numbers.push_back(*number);
    }
    return numbers;
}

// This process's control group and those above it, since the limits of all apply.
std::vector<std::string> control_groups() {
    const std::string root = "/sys/fs/cgroup";
    std::vector<std::string> groups{root};
    std::ifstream memberships("/proc/self/cgroup");
    for (std::string line; std::getline(memberships, line);)
        for (std::string group = line.starts_with("0::") ? line.substr(3) : ""; group.size() > 1;
             group = folder_of(group))
            groups.push_back(root + group);
    return groups;
}

} // namespace

int usable_cores() {
    cpu_set_t allowed;
    double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : double(sysconf(_SC_NPROCESSORS_ONLN));
    for (const std::string& group : control_groups())
        if (const auto quota = numbers_in(group + "/cpu.max"); quota.size() == 2)
            cores = std::min(cores, quota[0] / quota[1]);
    // The first version of control groups, as a container sees it.
    for (const double quota : numbers_in("/sys/fs/cgroup/cpu/cpu.cfs_quota_us"))
        for (const double period : numbers_in("/sys/fs/cgroup/cpu/cpu.cfs_period_us"))
            cores = std::min(cores, quota / period);
    return std::max(1, int(std::ceil(cores)));
}

size_t usable_memory() {
    double bytes = double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE));
    std::vector<std::string> limits{"/sys/fs/cgroup/memory/memory.limit_in_bytes"};
    for (const std::string& group : control_groups())
        limits.push_back(group + "/memory.max");
    for (const std::string& file : limits)
        for (const double limit : numbers_in(file))
            bytes = std::min(bytes, limit);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            bytes = std::min(bytes, double(limit.rlim_cur));
    return size_t(bytes);
}

MemoryBudget::Share::Share(MemoryBudget& budget, size_t bytes) : budget_(budget), bytes_(bytes) {
    std::unique_lock lock(budget.mutex_);
    budget.freed_.wait(lock, [&] { return budget.taken_ == 0 || budget.taken_ + bytes <= budget.total_; });
    budget.taken_ += bytes;
}

MemoryBudget::Share::~Share() {
    const std::lock_guard lock(budget_.mutex_);
    budget_.taken_ -= bytes_;
    budget_.freed_.notify_all();
}

} // namespace fragbake
