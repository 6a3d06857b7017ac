#include "codec/oiio/library.hpp"

#include "codec/oiio/module.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

#include <dlfcn.h>

#include <filesystem>

namespace fragbake {
namespace {

std::string find_module() {
    constexpr const char* name = "fragbake-oiio.so";
    std::error_code unknown;
    const std::filesystem::path beside =
        std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
    if (unknown)
        fail("cannot tell where the program is: {}", unknown.message());
    const std::filesystem::path installed = (beside / FRAGBAKE_MODULE_FOLDER).lexically_normal();
    for (const std::filesystem::path& folder : {beside, installed})
        if (is_file(folder / name))
            return folder / name;
    fail("{} is in neither {} nor {}", name, beside.string(), installed.string());
}

const OiioModule* open_module() {
    const std::string path = find_module();
    // Never closed: pixels that it decoded are freed by its code.
    void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    const void* symbol = library != nullptr ? dlsym(library, oiio_module_symbol) : nullptr;
    if (symbol == nullptr)
        fail("{}", dlerror()); // NOLINT(concurrency-mt-unsafe): glibc keeps it for each thread
    const auto* module = static_cast<const OiioModule*>(symbol);
    if (std::string_view(module->fragbake_version) != FRAGBAKE_VERSION)
        fail("{} belongs to fragbake {}", path, module->fragbake_version);
    return module;
}

auto call_module(auto function, const auto&... arguments) {
    static const OiioModule* const module = within("this format needs the OpenImageIO module", open_module);
    try {
        return (module->*function)(arguments...);
    } catch (const std::runtime_error& error) {
        throw Error(error.what());
    }
}

} // namespace

Stored read_stored(std::string_view bytes, const std::string& format) {
    return call_module(&OiioModule::read, bytes, format);
}

std::string write_stored(const Image& pixels, const std::string& format, const std::string& compression) {
    return call_module(&OiioModule::write, pixels, format, compression);
}

std::string oiio_version() {
    return call_module(&OiioModule::version);
}

} // namespace fragbake
