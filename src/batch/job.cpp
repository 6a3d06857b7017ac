#include "batch/job.hpp"

#include "chain/preset.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <set>

namespace fragbake {
namespace {

using Words = std::vector<std::string>;

void add_preset(Job& job, const Words& words) {
    const Preset preset = load_preset(words[0], recording_source(job.base, job.presets));
    job.chain.insert(job.chain.end(), preset.chain.begin(), preset.chain.end());
}

void set_variable(Job& job, const Words& words) {
    const size_t equals = words[0].find('=');
    if (equals == std::string::npos || equals == 0)
        fail("'{}' is not name=value", words[0]);
    job.settings[words[0].substr(0, equals)] = {words[0].substr(equals + 1), job.base};
}

void add_axis(Job& job, const Words& words) {
    if (words[0].find('=') != std::string::npos)
        fail(
            "'{}' is not a name; write the name and each value as separate words, as in --vary team red blue",
            words[0]);
    Axis axis{words[0]};
    for (const std::string& value : std::span(words).subspan(1))
        axis.values.push_back({value, job.base});
    job.axes.push_back(std::move(axis));
}

void set_format(Job& job, const Words& words) {
    const Words known = writable_extensions();
    job.format = known[position_among(known, words[0].substr(words[0].starts_with('.') ? 1 : 0))];
}

// Setting a variable that nothing reads is a slip of the hand, and would silently bake the wrong thing.
void check_variables(const Job& job) {
    std::set<std::string> used;
    const auto note = [&](const std::string& text) {
        for (const std::string& name : placeholders_in(text))
            used.insert(name);
    };
    note(job.output);
    note(job.atlas);
    for (const PassCall& call : job.chain) {
        for (const auto& [key, word] : call.settings)
            note(word.text);
        for (const auto& [name, word] : call.defaults)
            used.insert(name);
    }
    const auto check = [&](std::string_view option, const std::string& name) {
        if (!used.contains(name))
            fail("{0} {1}: nothing uses {{{1}}}{2}", option, name,
                 suggestion(name, {used.begin(), used.end()}));
    };
    for (const auto& [name, word] : job.settings)
        check("--set", name);
    for (const Axis& axis : job.axes) {
        check("--vary", axis.name);
        if (std::ranges::count(placeholders_in(job.atlas), axis.name) > 0)
            fail("--atlas {}: an input has one atlas for all its variants, so it cannot have {{{}}}",
                 job.atlas, axis.name);
    }
    if (used.contains("path") && (job.size || std::ranges::count(job.inputs, "-") > 0))
        fail("{{path}} stands for an input file, and {} has none", job.size ? "--size" : "standard input");
}

} // namespace

std::span<const JobOption> job_options() {
    using enum JobOption::Takes;
    static constexpr JobOption options[] = {
        {"output", "PATH",
         "A folder, an image file, or a template such as 'out/{dir}/{stem}-{variant}.{ext}'", one,
         [](Job& job, const Words& w) { job.output = w[0]; }},
        {"pass", "NAME KEY=VALUE", "Add a pass; `fragbake passes` lists them", words,
         [](Job& job, const Words& w) { job.chain.push_back(parse_pass_call(w)); }},
        {"preset", "NAME|FILE", "Add a preset's passes here; `fragbake presets` lists them", one_each_time,
         add_preset},
        {"set", "NAME=VALUE", "Set {NAME}, such as a preset's variable", one_each_time, set_variable},
        {"vary", "NAME VALUE", "Bake once for each value of {NAME}; several multiply", words, add_axis},
        {"size", "WxH", "Start from a transparent canvas instead of inputs", one,
         [](Job& job, const Words& w) { job.size = parse_size(w[0]); }},
        {"exclude", "GLOB", "Leave out the files and folders that match", one_each_time,
         [](Job& job, const Words& w) { job.excludes.push_back(w[0]); }},
        {"format", "EXT", "Write this format instead of each input's", one, set_format},
        {"grid", "WxH[+MARGIN+SPACING]", "Bake each cell of WxH pixels as an image of its own", one,
         [](Job& job, const Words& w) { job.grid = parse_grid(w[0]); }},
        {"atlas", "FILE",
         "Bake each frame of an Aseprite, TexturePacker or Sparrow atlas, such as '{path}.json'", one,
         [](Job& job, const Words& w) { job.atlas = w[0]; }},
        {"sheet", "COLUMNS", "Join an input's variants, or an animation's frames, into one sheet", one,
         [](Job& job, const Words& w) { job.sheet_columns = parse_integer(w[0], 1, largest_side); }},
        {"color-type", "keep|rgba|indexed|smallest",
         "keep (the default) widens the input's type only if the result needs it", one,
         [](Job& job, const Words& w) {
             job.encoding.color_type =
                 ColorType(position_among({"keep", "rgba", "indexed", "smallest"}, w[0]));
         }},
        {"depth", "8|16|float", "Bits a sample (default: the input's)", one,
         [](Job& job, const Words& w) {
             job.depth = Depth(1 << position_among({"8", "16", "float"}, w[0]));
         }},
        {"compression", "fast|default|best", "Trades time for size, and never changes pixels", one,
         [](Job& job, const Words& w) {
             job.encoding.compression = Compression(position_among({"fast", "default", "best"}, w[0]));
         }},
    };
    return options;
}

void check_job(const Job& job) {
    if (job.output.empty())
        fail("it needs an output: give a folder, a file or a template with -o");
    if (job.inputs.empty() && !job.size && !job.axes.empty() && job.name.empty())
        fail("it needs inputs or --size; --vary takes every word up to the next option, so put inputs before "
             "it");
    if (job.inputs.empty() != job.size.has_value())
        fail("give either inputs, or --size to start from nothing");
    if (job.grid && !job.atlas.empty())
        fail("--grid and --atlas both declare frames; give one");
    if (!job.atlas.empty() && (job.sheet_columns > 0 || job.output == "-"))
        fail("--atlas writes metadata beside each result, so it cannot go with --sheet or standard output");
    if (job.encoding.color_type == ColorType::indexed && job.depth.value_or(Depth::u8) != Depth::u8)
        fail("a palette holds 8 bits a sample, so --color-type indexed cannot go with that --depth");
    check_variables(job);
}

const FileType* output_type(const Job& job, const std::string& path) {
    return file_type_of(path != "-" ? path : "." + (job.format.empty() ? "png" : job.format));
}

} // namespace fragbake
