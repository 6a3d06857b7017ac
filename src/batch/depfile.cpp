#include "batch/depfile.hpp"

#include "support/error.hpp"

namespace fragbake {
namespace {

// As compilers escape names, which is what all three readers expect.
std::string escaped(const std::string& path) {
    if (path.find_first_of("\n\r") != std::string::npos)
        fail("a depfile cannot name '{}', which holds a line break", path);
    std::string text;
    size_t backslashes = 0;
    for (const char c : path) {
        if (c == ' ' || c == '\t')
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
            for (const std::string& path : tasks.companions_of(input, result))
                paths.insert(path);
    }
    for (const auto& [path, hash] : tasks.assets())
        paths.insert(path);
    paths.erase("");
    paths.erase("-");
    return paths;
}

} // namespace

std::string depfile_text(const std::vector<Tasks>& jobs, const std::vector<std::string>& outputs) {
    std::set<std::string> sources;
    for (const Tasks& tasks : jobs)
        sources.merge(sources_of(tasks));
    std::string text;
    for (const std::string& output : outputs) {
        text += (text.empty() ? "" : " \\\n  ") + escaped(output);
        sources.erase(output);
    }
    text += ":";
    for (const std::string& source : sources)
        text += " \\\n  " + escaped(source);
    text += "\n";
    // Without a rule of its own, a source that has been deleted would stop Make.
    for (const std::string& source : sources)
        text += escaped(source) + ":\n";
    return text;
}

} // namespace fragbake
