#include "batch/compare.hpp"
#include "batch/inputs.hpp"
#include "batch/writing.hpp"
#include "cli/commands.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

#include <spdlog/spdlog.h>

namespace fragbake {
namespace {

struct Pair {
    std::string first{}; // either may be empty, if only one folder has the file
    std::string second{};
    std::string picture{};
    std::string verdict{};
    std::string error{};
};

std::vector<Pair> pair_up(const DiffOptions& options) {
    for (const std::string& path : {options.first, options.second})
        if (path != "-" && state_of(path).stamp == 0)
            fail("{}: there is no such file or folder", path);
    const bool folders = state_of(options.first).is_folder;
    if (folders != state_of(options.second).is_folder)
        fail("compare two images or two folders, not one of each");
    const FileType* type = file_type_of(options.output);
    if (!folders && !options.output.empty() && (type == nullptr || !type->writable()))
        fail("-o {}: it needs the extension of a format that fragbake writes, such as .png", options.output);
    if (!folders)
        return {{options.first, options.second, options.output}};

    std::map<std::string, Pair> by_name;
    for (const auto& [folder, side] :
         {std::pair(options.first, &Pair::first), {options.second, &Pair::second}}) {
        const FoundInputs found =
            find_inputs({.arguments = {folder},
                         .skipped_folder = options.output.empty() ? "" : PathNames::target(options.output)});
        require_readable(found);
        for (const Input& input : found.inputs)
            by_name[input.relative()].*side = input.path;
    }
    if (by_name.empty())
        fail("found no image in {} or {}", options.first, options.second);
    std::vector<Pair> pairs;
    for (auto& [name, pair] : by_name) {
        if (!options.output.empty())
            pair.picture = resolve(options.output, extension_of(name) == "png" ? name : name + ".png");
        pairs.push_back(std::move(pair));
    }
    return pairs;
}

void compare(Pair& pair, const DiffOptions& options, bool always_draw) {
    if (pair.first.empty() || pair.second.empty()) {
        pair.verdict = fmt::format("{}: missing from {}", pair.first + pair.second,
                                   pair.first.empty() ? options.first : options.second);
        return;
    }
    const Picture a = load_picture(pair.first);
    const Picture b = load_picture(pair.second);
    const auto found = difference(a, b, options.tolerance);
    if (found)
        pair.verdict = fmt::format("{} and {}: {}", pair.first, pair.second, *found);
    if (!pair.picture.empty() && (found || always_draw) && a.raster.size() == b.raster.size())
        write_file(pair.picture,
                   encode_image(difference_picture(a, b, options.tolerance), *file_type_of(pair.picture)));
}

} // namespace

int diff_command(const DiffOptions& options) {
    std::vector<Pair> pairs = pair_up(options);
    for (const Pair& pair : pairs)
        refuse_overwriting(pair.picture, {pair.first, pair.second});
    const bool single = !state_of(options.first).is_folder;
    parallel_for(pairs.size(), [&](size_t i) {
        try {
            compare(pairs[i], options, single);
        } catch (const Error& error) {
            pairs[i].error = error.what();
        }
    });
    bool same = true;
    for (const Pair& pair : pairs) {
        if (!pair.error.empty())
            spdlog::error("{}", pair.error);
        if (!pair.verdict.empty())
            fmt::print("{}\n", pair.verdict);
        same &= pair.error.empty() && pair.verdict.empty();
    }
    return same ? exit_done : exit_file_failed;
}

} // namespace fragbake
