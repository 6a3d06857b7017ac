#include "batch/staleness.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

#include <chrono>

namespace fragbake {
namespace {

uint64_t combined(uint64_t hash, uint64_t more) {
    return hash_of({reinterpret_cast<const char*>(&more), sizeof more}, hash);
}

uint64_t stamp_of(const std::vector<FileState>& states) {
    uint64_t stamp = 0;
    for (const FileState& state : states)
        stamp = combined(stamp, state.stamp);
    return stamp;
}

// Clocks tick coarsely, so a file that changed just now could change again without its stamp doing so. Such
// a stamp is not kept, and the next run looks at the content.
uint64_t settled_stamp(const std::vector<FileState>& states) {
    using namespace std::chrono;
    const int64_t now = duration_cast<nanoseconds>(system_clock::now().time_since_epoch()).count();
    for (const FileState& state : states) {
        const bool whole_seconds = state.changed % 1'000'000'000 == 0;
        if (state.stamp == 0 || now - state.changed < (whole_seconds ? 2'000'000'000 : 20'000'000))
            return 0;
    }
    return stamp_of(states);
}

std::vector<FileState> states_of(const std::vector<std::string>& paths, std::vector<FileState> states = {}) {
    for (const std::string& path : paths)
        states.push_back(state_of(path));
    return states;
}

uint64_t hash_of_file(const std::string& path) {
    try {
        return hash_of(path.empty() ? "" : read_file(path));
    } catch (const Error&) {
        return 0; // That makes the result stale, and baking it reports the cause.
    }
}

uint64_t hash_of_files(const std::vector<std::string>& paths, uint64_t hash = 0) {
    for (const std::string& path : paths)
        hash = combined(hash, hash_of_file(path));
    return hash;
}

std::string describe(const Job& job) {
    return fmt::format("{} {} {} {} {} {} {} {} {}", FRAGBAKE_VERSION, job.format,
                       to_string(job.size.value_or(Size{})), to_string(job.grid.value_or(Grid{})),
                       job.atlas.empty(), job.sheet_columns, job.depth ? int(*job.depth) : 0,
                       int(job.encoding.color_type), int(job.encoding.compression));
}

} // namespace

std::vector<std::string> side_files_of(const Tasks& tasks, const Input& input, size_t result) {
    std::vector<std::string> paths = tasks.companions_of(input, result);
    for (auto [variant, end] = tasks.variants_of(result); variant < std::min(end, tasks.bound.size());
         ++variant) {
        if (tasks.bound[variant].recipe)
            continue;
        try {
            Sidecars sidecars{without_extension(input.path)};
            for (const auto& [path, hash] :
                 bind_chain(tasks.variants[variant].chain, *tasks.library, &sidecars).dependencies)
                if (std::ranges::count(paths, path) == 0)
                    paths.push_back(path);
        } catch (const Error&) {
            continue; // With fewer files than were recorded the result is stale, and baking reports the
                      // cause.
        }
    }
    return paths;
}

Staleness::Staleness(const Tasks& tasks, const Journal& journal, std::string root, const std::string& options)
    : tasks_(tasks), journal_(journal), root_(std::move(root)), recipes_(tasks.results_per_input()) {
    for (size_t result = 0; result < recipes_.size(); ++result) {
        Recipe& recipe = recipes_[result];
        recipe.chain = hash_of(describe(tasks.job), hash_of(options));
        for (auto [variant, end] = tasks.variants_of(result); variant < end; ++variant) {
            for (const PassCall& call : tasks.variants[variant].chain) {
                recipe.chain = hash_of(call.name, recipe.chain);
                for (const auto& [key, word] : call.settings)
                    recipe.chain = hash_of(word.text, hash_of(key, recipe.chain));
            }
            recipe.files.insert(tasks.bound[variant].dependencies.begin(),
                                tasks.bound[variant].dependencies.end());
        }
        for (const auto& [path, hash] : recipe.files)
            recipe.assets += combined(key_of(path), hash);
    }
}

// Relative to the root, so that a project is the same from any working directory.
uint64_t Staleness::key_of(const std::string& path) const {
    return hash_of(
        std::string_view(path).substr(!root_.empty() && is_below(path, root_) ? root_.size() + 1 : 0));
}

std::string Staleness::changed_assets(const Recipe& recipe) const {
    std::vector<std::string> changed;
    for (const auto& [path, hash] : recipe.files)
        if (const Record* known = journal_.find(~key_of(path)); known == nullptr || known->assets != hash)
            changed.push_back(path);
    return changed.empty() ? "an asset" : "the asset " + join(changed, ", ");
}

std::optional<std::string> Staleness::reason(const Input& input, size_t result, bool touch_fresh) const {
    const std::vector<std::string> outputs = tasks_.outputs_of(input, result);
    if (input.path == "-" || outputs[0] == "-")
        return "a stream cannot be checked";
    const std::vector<FileState> output_states = states_of(outputs);
    if (std::ranges::count(output_states, 0, &FileState::stamp) > 0)
        return "the output is missing";
    const Record* known = journal_.find(key_of(outputs[0]));
    if (known == nullptr)
        return "there is no record of how it was made";
    if (known->recipe != recipes_[result].chain)
        return "the chain, the options or fragbake changed";
    if (known->assets != recipes_[result].assets)
        return changed_assets(recipes_[result]) + " changed";

    Record now = *known;
    const std::vector<std::string> companions = side_files_of(tasks_, input, result);
    now.sources.stamp = settled_stamp(states_of(companions, {input.state}));
    if ((now.sources.stamp == 0 || now.sources.stamp != known->sources.stamp) &&
        hash_of_files(companions, hash_of_file(input.path)) != known->sources.content)
        return "the input " + input.path + (companions.empty() ? "" : " or " + join(companions, " or ")) +
               " changed";
    now.outputs.stamp = stamp_of(output_states);
    if (now.outputs.stamp != known->outputs.stamp && hash_of_files(outputs) != known->outputs.content)
        return "the output was changed since it was written";

    if (touch_fresh) {
        std::ranges::for_each(outputs, touch);
        now.outputs.stamp = stamp_of(states_of(outputs));
    }
    journal_.add(now);
    return std::nullopt;
}

Fingerprint Staleness::sources_of(const Input& input, size_t result, uint64_t input_hash) const {
    const std::vector<std::string> companions = side_files_of(tasks_, input, result);
    const uint64_t stamp = settled_stamp(states_of(companions, {input.state}));
    return {stamp, hash_of_files(companions, input_hash)};
}

void Staleness::record(size_t result, Fingerprint sources, const std::vector<OutputFile>& files,
                       const std::vector<FileState>& states) const {
    Fingerprint outputs{stamp_of(states)};
    for (const OutputFile& file : files)
        outputs.content = combined(outputs.content, hash_of(file.bytes));
    journal_.add({key_of(files[0].path), recipes_[result].chain, recipes_[result].assets, sources, outputs});
}

void Staleness::record_assets() const {
    for (const auto& [path, hash] : tasks_.assets())
        journal_.add({.key = ~key_of(path), .assets = hash});
}

} // namespace fragbake
