#include "batch/depfile.hpp"

#include "batch/staleness.hpp"

#include <spdlog/spdlog.h>

#include <filesystem>

namespace fragbake {
namespace {

namespace fs = std::filesystem;

// No escape for these means the same to all three readers.
bool is_unspellable(const std::string& path) {
    return path.find_first_of("\n\r\t;|") != std::string::npos || path.ends_with('\\');
}

// Make would take its rule for an assignment or a pattern.
bool is_awkward_target(const std::string& path) {
    return is_unspellable(path) || path.find_first_of("=%") != std::string::npos;
}

// As compilers escape names, which is what all three readers expect.
std::string escaped(const std::string& path) {
    std::string text;
    size_t backslashes = 0;
    for (const char c : path) {
        if (c == ' ')
            text.append(backslashes + 1, '\\');
        else if (c == '#' || c == ':')
            text += '\\';
        else if (c == '$')
            text += '$';
        backslashes = c == '\\' ? backslashes + 1 : 0;
        text += c;
    }
    return text;
}

std::set<std::string> sources_of(const Tasks& tasks) {
    std::set<std::string> paths(tasks.found.consulted.begin(), tasks.found.consulted.end());
    for (const Input& input : tasks.found.inputs) {
        paths.insert(input.path);
        for (size_t result = 0; result < tasks.results_per_input(); ++result)
            for (const std::string& path : side_files_of(tasks, input, result))
                paths.insert(path);
    }
    for (const auto& [path, hash] : tasks.assets())
        paths.insert(path);
    paths.erase("");
    paths.erase("-");
    return paths;
}

std::string rule_text(const std::vector<std::string>& targets, const std::vector<std::string>& sources) {
    std::string text;
    for (const std::string& target : targets)
        text += (text.empty() ? "" : " \\\n  ") + escaped(target);
    text += ":";
    for (const std::string& source : sources)
        text += " \\\n  " + escaped(source);
    text += "\n";
    // Without a rule of its own, a source that has been deleted would stop Make.
    for (const std::string& source : sources)
        if (!is_awkward_target(source))
            text += escaped(source) + ":\n";
    return text;
}

} // namespace

std::string depfile_text(const std::vector<Tasks>& jobs, const std::vector<std::string>& outputs,
                         const std::string& stamp) {
    std::vector<std::string> targets = stamp.empty() ? outputs : std::vector{stamp};
    if (targets.empty())
        return "";
    std::set<std::string> paths(outputs.begin(), outputs.end());
    for (const Tasks& tasks : jobs)
        paths.merge(sources_of(tasks));
    for (const std::string& target : targets)
        paths.erase(target);
    if (!std::ranges::all_of(targets, is_awkward_target))
        std::erase_if(targets, is_awkward_target);

    std::vector<std::string> sources;
    const std::string base = stamp.starts_with('/') ? fs::current_path().string() : "";
    sources.reserve(paths.size());
    for (const std::string& path : paths)
        sources.push_back(resolve(base, path));
    if (const auto odd = std::ranges::find_if(sources, is_unspellable); odd != sources.end()) {
        spdlog::warn("a depfile cannot name '{}', so the build tool will run this call every time", *odd);
        std::erase_if(sources, is_unspellable);
        sources.emplace_back(".fragbake-always-missing");
    }
    // Make reads "target: a=b" as an assignment, but not if another name comes first.
    std::stable_partition(sources.begin(), sources.end(), std::not_fn(is_awkward_target));
    return rule_text(targets, sources);
}

void touch_past_folders(const std::vector<Tasks>& jobs, const std::vector<std::string>& targets) {
    std::error_code missing;
    auto newest = fs::file_time_type::min();
    for (const Tasks& tasks : jobs)
        for (const std::string& folder : tasks.found.consulted)
            newest = std::max(newest, fs::last_write_time(folder, missing));
    for (const std::string& target : targets)
        if (fs::last_write_time(target, missing) < newest)
            touch(target);
}

} // namespace fragbake
