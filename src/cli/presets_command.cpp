#include "assets/gradient.hpp"
#include "chain/preset.hpp"
#include "cli/commands.hpp"
#include "support/text.hpp"

#include <fmt/core.h>

namespace fragbake {

int presets_command(const std::string& name) {
    if (!name.empty()) {
        fmt::print("{}", builtin_preset(name));
        return exit_done;
    }
    fmt::print("Presets, for --preset NAME:\n");
    for (const auto& [known, text] : builtin_presets())
        fmt::print("  {:<19}{}\n", known, parse_preset(text, known).description);
    fmt::print("\nGradients, for gradient=NAME:\n  {}\n\n`fragbake presets NAME` prints a preset with its "
               "variables.\n",
               join(builtin_gradients(), ", "));
    return exit_done;
}

} // namespace fragbake
