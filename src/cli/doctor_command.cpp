#include "batch/machine.hpp"
#include "cli/commands.hpp"
#include "codec/oiio/library.hpp"
#include "render/bake.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace fragbake {
namespace {

// A context can exist and still draw nothing, so this bakes one pixel.
bool draws_right(Gpu& gpu) {
    AssetLibrary library;
    Recipe recipe(bind_chain({parse_pass_call({"tint", "color=#3366cc"})}, library).passes);
    const Subject subject = analyse({{blank_image({1, 1}, rgba8)}}, {}, {&recipe});
    return *flatten(bake(&gpu, recipe, subject).baked.raster, rgba8).row<Color>(0) ==
           Color{0x33, 0x66, 0xcc, 0};
}

bool print_formats() {
    std::string oiio;
    bool complete = true;
    try {
        oiio = "OpenImageIO " + oiio_version();
    } catch (const Error& error) {
        oiio = fmt::format("MISSING: {}", error.what());
        complete = false;
    }
    fmt::print("formats:\n");
    for (const FileType& type : file_types())
        fmt::print("  {:<10}{:<16}{}\n", type.extensions, type.writable() ? "read and write" : "read",
                   type.uses_oiio ? oiio : "built in");
    return complete;
}

} // namespace

int doctor_command(const std::string& device) {
    prepare_environment({device});
    fmt::print("fragbake {}\nmachine: {}, {} MiB of memory\n", FRAGBAKE_VERSION,
               counted(usable_cores(), "core"), usable_memory() >> 20);
    const bool has_formats = print_formats();

    fmt::print("devices:\n");
    const std::vector<std::string> devices = list_devices();
    for (size_t number = 0; number < devices.size(); ++number)
        fmt::print("  {}  {}\n", number, devices[number]);
    Gpu gpu(device);
    fmt::print("renderer: {}\nlargest texture: {} pixels a side; larger images are drawn in tiles\n",
               gpu.renderer(), gpu.largest_texture());
    if (!draws_right(gpu))
        throw NoContext("this EGL device draws wrong pixels; use --device software");
    fmt::print("test bake: right\n");
    return has_formats ? exit_done : exit_file_failed;
}

} // namespace fragbake
