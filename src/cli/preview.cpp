#include "cli/preview.hpp"

namespace fragbake {

std::string preview_html(const RunSummary& /*summary*/) {
    throw std::runtime_error("--preview is not built yet");
}

} // namespace fragbake
