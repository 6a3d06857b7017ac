#pragma once

#include "chain/graph.hpp"
#include "render/layout.hpp"

namespace fragbake {

// A check counts a result that matches as skipped. A dry run has only planned and skipped ones.
enum class Status { written, skipped, failed, differs, planned };

// What became of one result.
struct Outcome {
    std::string job{};
    std::string input{};
    std::string variant{};
    std::vector<std::string> outputs{}; // the picture, and any metadata
    Status status = Status::planned;
    std::string error{};
    std::string reason{}; // why an incremental run did not skip it
    std::vector<Finding> findings{};
    std::optional<Grid> new_grid{};
    double seconds = 0;
    std::array<size_t, 3> order{}; // the numbers of its job, input and result
};

} // namespace fragbake
