#pragma once

#include "batch/tasks.hpp"

namespace fragbake {

struct Shard {
    int number = 1;
    int count = 1;
};

// "K/N".
Shard parse_shard(std::string_view text);

// For each job, and in it for each result of each input in turn, whether this shard bakes it. Every machine
// comes to the same answer, whatever the order of the inputs and wherever the files are checked out.
std::vector<std::vector<bool>> share_of(const std::vector<Tasks>& jobs, Shard shard);

} // namespace fragbake
