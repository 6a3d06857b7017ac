#include "batch/project.hpp"

#include "chain/toml.hpp"
#include "kernel/kernel.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace fragbake {
namespace {

// A table's entries in the order in which they were written, which decides the order of variants.
std::vector<std::pair<std::string, const toml::node*>> entries_of(const toml::node& node,
                                                                  std::string_view key) {
    if (!node.is_table())
        fail("write it as {} = {{ name = ... }}", key);
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [name, value] : *node.as_table())
        entries.emplace_back(name.str(), &value);
    std::ranges::sort(entries, {}, [](const auto& entry) {
        return std::pair(entry.second->source().begin.line, entry.second->source().begin.column);
    });
    return entries;
}

// Gives an option the words that the command line would have.
void apply_option(Job& job, const JobOption& option, const toml::node& node) {
    if (option.name == "vary") {
        for (const auto& [name, values] : entries_of(node, option.name)) {
            std::vector<std::string> words = texts_of(*values);
            words.insert(words.begin(), name);
            option.apply(job, words);
        }
    } else if (option.name == "set" && node.is_table()) {
        for (const auto& [name, value] : entries_of(node, option.name))
            option.apply(job, {name + "=" + text_of(*value)});
    } else if (option.takes == JobOption::Takes::one) {
        option.apply(job, {option.value.starts_with("WxH") ? join(texts_of(node), "x") : text_of(node)});
    } else {
        for (const std::string& text : texts_of(node))
            option.apply(job, {text});
    }
}

// TOML gives a key to the last heading above it. A shader's uniforms may have any name.
void refuse_late_keys(const std::vector<const toml::table*>& passes,
                      const std::vector<std::string>& job_keys) {
    const std::vector<std::string> builtins = builtin_pass_names();
    for (const toml::table* pass : passes) {
        const std::string name = (*pass)["name"].value_or("");
        if (name == "shader" || std::ranges::count(builtins, name) == 0)
            continue;
        for (const auto& [key, value] : *pass)
            if (key != "name" && std::ranges::count(job_keys, key.str()) > 0 &&
                find_param(builtin_pass(name)->params, key.str()) == nullptr)
                fail("{}: '{}' belongs to the job, so it goes above the first [[job.pass]]",
                     place_of(key.source()), key.str());
    }
}

Job read_job(const toml::table& table, const std::string& base, size_t number) {
    std::vector<std::string> known{"name", "inputs"};
    for (const JobOption& option : job_options())
        known.emplace_back(option.name);
    for (const char* option : {"incremental", "explain", "check", "tolerance", "dry-run", "depfile", "stamp",
                               "state", "report", "preview", "shard", "jobs", "device"})
        if (const toml::node* node = table.get(option))
            fail("{}: --{} is for a whole call, not for one job; see `fragbake build --help`",
                 place_of(node->source()), option);
    if (const toml::node* node = table.get("vars"))
        fail("{}: a job gives its variables as set = {{ name = ... }}", place_of(node->source()));
    auto keys = known_keys(table, known);

    const std::string name =
        keys.contains("name") ? "'" + text_of(*keys["name"]) + "'" : std::to_string(number);
    Job job{fmt::format("job {} ({})", name, place_of(table.source())), base};
    if (keys.contains("inputs"))
        job.inputs = texts_of(*keys["inputs"]);
    for (const JobOption& option : job_options())
        if (const auto found = keys.find(std::string(option.name));
            found != keys.end() && option.name != "pass")
            within(place_of(found->second->source()) + ": " + found->first,
                   [&] { apply_option(job, option, *found->second); });
    if (keys.contains("pass")) {
        refuse_late_keys(tables_of(*keys["pass"], "job.pass"), known);
        std::ranges::move(passes_of(*keys["pass"], base), std::back_inserter(job.chain));
    }
    return job;
}

} // namespace

std::vector<Job> load_project(const std::string& path) {
    constexpr size_t most_jobs = 1024;
    Dependencies itself;
    const toml::table project =
        parse_toml(within(path, [&] { return recording_source("", itself).read(path); }), path);
    if (const toml::node* node = project.get("pass"))
        fail("{}: a project's passes are [[job.pass]]; a preset is baked with `fragbake run --preset`",
             place_of(node->source()));
    auto keys = known_keys(project, {"job", "description"});
    if (!keys.contains("job"))
        fail("{}: a project needs at least one [[job]]", path);
    std::vector<Job> jobs;
    for (const toml::table* table : tables_of(*keys["job"], "job")) {
        if (jobs.size() == most_jobs)
            fail("{}: a project may have at most {} jobs", path, most_jobs);
        jobs.push_back(read_job(*table, folder_of(path), jobs.size() + 1));
        jobs.back().presets.insert(itself.begin(), itself.end());
    }
    return jobs;
}

} // namespace fragbake
