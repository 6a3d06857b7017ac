#pragma once

#include "batch/outcome.hpp"

namespace fragbake {

struct RunSummary {
    std::vector<Outcome> outcomes{}; // by job, input and variant
    std::string renderer{};          // empty if none was needed
    double seconds = 0;
};

std::string report_json(const RunSummary& summary);

} // namespace fragbake
