#pragma once

#include "cli/report.hpp"

namespace fragbake {

// One self-contained page that shows each input beside its results, as they are on disk.
std::string preview_html(const RunSummary& summary);

} // namespace fragbake
