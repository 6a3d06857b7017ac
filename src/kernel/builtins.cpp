#include "kernel/kernel.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"
#include "support/memo.hpp"
#include "support/text.hpp"

namespace fragbake {
namespace {

std::vector<std::string> names_in(std::string_view folder) {
    std::vector<std::string> names;
    for (const auto& [name, text] : embedded_in(folder))
        names.push_back(name);
    return names;
}

std::string_view embedded_text(const std::string& folder, const std::string& name, std::string_view what) {
    const auto found = embedded_files().find(folder + name + ".glsl");
    if (found == embedded_files().end() || name.find('/') != std::string::npos)
        fail("unknown {} '{}'{}", what, name, suggestion(name, names_in(folder)));
    return found->second;
}

std::shared_ptr<const Kernel> builtin(const std::string& folder, const std::string& name, Role role) {
    static Memo<std::string, std::shared_ptr<const Kernel>> parsed;
    return parsed.get(folder + name, [&] {
        return std::make_shared<const Kernel>(
            parse_kernel(name, folder + name + ".glsl", embedded_text(folder, name, "pass"), role));
    });
}

} // namespace

std::shared_ptr<const Kernel> builtin_pass(const std::string& name) {
    return builtin("kernels/", name, Role::pass);
}

std::shared_ptr<const Kernel> builtin_step(const std::string& name) {
    return builtin("kernels/steps/", name, Role::step);
}

std::vector<std::string> builtin_pass_names() {
    return names_in("kernels/");
}

const std::vector<Param>& mask_options() {
    static const std::vector<Param> options = builtin("kernels/lib/", "mask-options", Role::step)->params;
    return options;
}

std::string_view library_text(const std::string& name) {
    return embedded_text("kernels/lib/", name, "library");
}

} // namespace fragbake
