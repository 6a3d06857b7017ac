#include "batch/shards.hpp"

#include "batch/schedule.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <numeric>

namespace fragbake {
namespace {

// How many of `names` each shard takes. What does not divide evenly goes to those with the least so far.
std::vector<size_t> quotas_for(size_t names, const std::vector<size_t>& loads) {
    std::vector<size_t> by_load(loads.size());
    std::iota(by_load.begin(), by_load.end(), 0);
    std::ranges::stable_sort(by_load, {}, [&](size_t shard) { return loads[shard]; });
    std::vector<size_t> quotas(loads.size(), names / loads.size());
    for (size_t i = 0; i < names % loads.size(); ++i)
        ++quotas[by_load[i]];
    return quotas;
}

// Each name has a favourite shard, which adding other names does not change, and moves on only if that one
// is full. So shares are equal to within one, and mostly stay put, which keeps each machine's cache useful.
std::vector<int> deal(const std::vector<uint64_t>& names, std::vector<size_t> quotas) {
    std::vector<std::pair<uint64_t, size_t>> waiting;
    for (size_t i = 0; i < names.size(); ++i)
        waiting.emplace_back(names[i], i);
    std::ranges::sort(waiting);
    std::vector<int> shards(names.size(), -1);
    for (size_t detour = 0; !waiting.empty(); ++detour) {
        for (const auto& [name, i] : waiting) {
            if (const size_t shard = (name % quotas.size() + detour) % quotas.size(); quotas[shard] > 0) {
                --quotas[shard];
                shards[i] = int(shard);
            }
        }
        std::erase_if(waiting, [&](const auto& entry) { return shards[entry.second] >= 0; });
    }
    return shards;
}

// The shard of each result. An input's variants stay together, to be decoded once, unless inputs are few.
std::vector<int> deal_results(const Tasks& tasks, const std::vector<size_t>& loads) {
    const size_t per_input = tasks.results_per_input();
    const size_t together = tasks.found.inputs.size() < 4 * loads.size() ? 1 : per_input;
    std::vector<uint64_t> names;
    for (const Input& input : tasks.found.inputs)
        for (size_t result = 0; result < per_input; result += together)
            names.push_back(hash_of(tasks.variants[result].name, hash_of(input.relative())));
    std::vector<int> shards;
    for (const int shard : deal(names, quotas_for(names.size(), loads)))
        shards.insert(shards.end(), together, shard);
    return shards;
}

} // namespace

Shard parse_shard(std::string_view text) {
    const auto parts = split(text, '/');
    if (parts.size() != 2)
        fail("'{}' is not K/N, such as 2/4", text);
    const int count = parse_integer(parts[1], 1, 4096);
    return {parse_integer(parts[0], 1, count), count};
}

std::vector<std::vector<bool>> share_of(const std::vector<Tasks>& jobs, Shard shard) {
    std::vector<std::vector<bool>> mine;
    mine.reserve(jobs.size());
    for (const Tasks& tasks : jobs)
        mine.emplace_back(tasks.found.inputs.size() * tasks.results_per_input(), true);
    if (shard.count == 1)
        return mine;

    // A result follows the one that it is made from, so that a chain of jobs stays on one machine.
    PathNames names;
    std::map<std::string, int> owners;
    std::vector<size_t> loads(shard.count);
    for (size_t job = 0; job < jobs.size(); ++job) {
        const Tasks& tasks = jobs[job];
        const std::vector<int> dealt = deal_results(tasks, loads);
        for (size_t i = 0; i < dealt.size(); ++i) {
            const Input& input = tasks.found.inputs[i / tasks.results_per_input()];
            const auto maker = owners.find(names.canonical(input.path));
            const int owner = maker != owners.end() ? maker->second : dealt[i];
            ++loads[owner];
            mine[job][i] = owner == shard.number - 1;
            if (job + 1 < jobs.size())
                owners[names.canonical(tasks.outputs_of(input, i % tasks.results_per_input())[0])] = owner;
        }
    }

    // Whatever else those results read, such as a generated mask, this machine has to make too.
    std::set<std::string> needed;
    for (size_t job = jobs.size() > 1 ? jobs.size() : 0; job-- > 0;) {
        const Tasks& tasks = jobs[job];
        std::vector<std::string> read;
        for (size_t i = 0; i < mine[job].size(); ++i) {
            const Input& input = tasks.found.inputs[i / tasks.results_per_input()];
            const size_t result = i % tasks.results_per_input();
            if (!mine[job][i] && !needed.contains(names.canonical(tasks.outputs_of(input, result)[0])))
                continue;
            mine[job][i] = true;
            if (read.empty())
                read = named_assets(tasks);
            read.push_back(input.path);
            std::ranges::move(tasks.companions_of(input, result), std::back_inserter(read));
        }
        for (const std::string& path : read)
            needed.insert(names.canonical(path));
    }
    return mine;
}

} // namespace fragbake
