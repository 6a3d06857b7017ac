#include "assets/palette.hpp"
#include "batch/census.hpp"
#include "batch/inputs.hpp"
#include "batch/writing.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "image/numbers.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

#include <spdlog/spdlog.h>

#include <set>

namespace fragbake {
namespace {

std::string label_of(Color color) {
    static const bool swatches = shows_color(stdout);
    return (swatches ? fmt::format("\033[48;2;{};{};{}m    \033[m ", color.r, color.g, color.b) : "") +
           to_hex(color);
}

// What one file adds to the answer.
struct Survey {
    std::vector<ColorCount> colors{};
    std::string strays{};
    std::string error{};
};

Survey survey(const std::string& path, const std::optional<Palette>& allowed) {
    try {
        const Picture picture = load_picture(path);
        Survey found{count_colors(picture)};
        if (allowed)
            for (const ColorCount& stray : strays_of(found.colors, *allowed))
                found.strays +=
                    fmt::format("{}: {} in {}, first at {}\n", path, label_of(stray.color),
                                counted(stray.pixels, "pixel"), position_in(picture, stray.x, stray.y));
        return found;
    } catch (const Error& error) {
        return {.error = error.what()};
    }
}

std::vector<Input> inputs_of(const PaletteOptions& options, const Dependencies& assets) {
    FoundInputs found = find_inputs({options.inputs, "", options.excludes});
    require_inputs(found, options.inputs);
    require_readable(found);
    // A file that is named twice counts once.
    PathNames names;
    std::set<std::string> seen;
    std::erase_if(found.inputs,
                  [&](const Input& input) { return !seen.insert(names.canonical(input.path)).second; });
    std::vector<std::string> sources;
    for (const Input& input : found.inputs)
        sources.push_back(input.path);
    for (const auto& [path, hash] : assets)
        sources.push_back(path);
    refuse_overwriting(options.output, sources);
    return std::move(found.inputs);
}

} // namespace

int palette_command(const PaletteOptions& options) {
    Dependencies assets;
    std::optional<Palette> allowed;
    if (!options.check.empty())
        allowed =
            within("--check", [&] { return load_palette(options.check, recording_source("", assets)); });
    const std::vector<Input> inputs = inputs_of(options, assets);

    ColorNumbers numbers;
    std::vector<ColorCount> all;
    bool readable = true;
    bool clean = true;
    // In batches, so that the answer keeps the files' order without holding all their colours at once.
    constexpr size_t batch = 64;
    for (size_t first = 0; first < inputs.size(); first += batch) {
        std::vector<Survey> surveys(std::min(batch, inputs.size() - first));
        parallel_for(surveys.size(), [&](size_t i) { surveys[i] = survey(inputs[first + i].path, allowed); });
        for (const Survey& file : surveys) {
            if (!file.error.empty())
                spdlog::error("{}", file.error);
            readable &= file.error.empty();
            clean &= file.strays.empty();
            fmt::print("{}", file.strays);
            for (const ColorCount& count : file.colors) {
                const uint32_t number = numbers.number_of(count.color.bits());
                if (number == all.size())
                    all.push_back({count.color});
                all[number].pixels += count.pixels;
            }
        }
    }

    // A saved palette keeps reading order, so that those of two recolourings pair up for `swap`.
    if (!options.output.empty() && readable) {
        Palette palette(all.size());
        std::ranges::transform(all, palette.begin(), &ColorCount::color);
        write_file(options.output, encode_palette(palette, options.output));
    } else if (options.output.empty() && !allowed) {
        std::ranges::stable_sort(all, std::greater(), &ColorCount::pixels);
        for (const ColorCount& count : all)
            fmt::print("{}{} {}\n", label_of(count.color), count.color.a == 255 ? "  " : "", count.pixels);
    }
    return readable && clean ? exit_done : exit_file_failed;
}

} // namespace fragbake
