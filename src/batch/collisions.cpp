#include "batch/collisions.hpp"

#include "support/error.hpp"
#include "support/files.hpp"

namespace fragbake {
namespace {

// Paths are held as hashes, since there may be millions; an error looks its names up again.
using Hashes = std::vector<uint64_t>;

// A folder that exists goes by its inode, since mounts can give it several paths that no link relates.
struct Identities {
    PathNames names{};
    std::unordered_map<std::string, uint64_t> folders{};

    uint64_t identity(const std::string& path) {
        const std::string canonical = names.canonical(path);
        const auto [folder, is_new] = folders.try_emplace(folder_of(canonical));
        if (struct stat status{}; is_new)
            folder->second = hash_of(stat(folder->first.c_str(), &status) == 0 && status.st_ino != 0
                                         ? fmt::format("{}:{}", status.st_dev, status.st_ino)
                                         : folder->first);
        return hash_of(file_name_of(canonical), folder->second);
    }
};

// `visit(path, who)`, where `who()` says what makes the file.
template <class Visit>
void for_each_output(const Tasks& tasks, Visit visit) {
    for (const Input& input : tasks.found.inputs) {
        for (size_t result = 0; result < tasks.results_per_input(); ++result) {
            const auto who = [&] {
                const std::string& variant = tasks.variants[result].name;
                return (input.path.empty() ? "the canvas" : input.path) +
                       (variant.empty() ? "" : " (" + variant + ")") +
                       (tasks.job.name.empty() ? "" : " of " + tasks.job.name);
            };
            for (const std::string& path : tasks.outputs_of(input, result))
                visit(path, who);
        }
    }
}

Hashes files_read_by(const Tasks& tasks, Identities& names) {
    Hashes read;
    const auto note = [&](const std::string& path, bool maybe_link) {
        read.push_back(names.identity(path));
        if (maybe_link)
            read.push_back(names.identity(PathNames::target(path)));
    };
    for (const Input& input : tasks.found.inputs) {
        if (input.path != "-" && !input.path.empty())
            note(input.path, input.state.is_link);
        for (size_t result = 0; result < tasks.results_per_input(); ++result)
            for (const std::string& path : tasks.companions_of(input, result))
                note(path, state_of(path).is_link);
    }
    for (const auto& [path, hash] : tasks.assets())
        note(path, true);
    for (const std::string& path : tasks.found.consulted)
        note(path, false);
    std::ranges::sort(read);
    return read;
}

void check_format(const Tasks& tasks) {
    const Job& job = tasks.job;
    const std::string path = tasks.outputs_of(tasks.found.inputs.at(0), 0)[0];
    const FileType* type = output_type(job, path);
    if (type == nullptr || !type->writable())
        fail("-o {}: fragbake does not write .{} files; `fragbake doctor` lists the formats", job.output,
             extension_of(path));
    if (!job.format.empty() && type != file_type_of("." + job.format))
        fail("-o {} and --format {} disagree", job.output, job.format);
    if (job.depth > type->deepest && (!job.format.empty() || file_type_of(job.output) != nullptr))
        fail("a {} file cannot hold that --depth; write {}", type->name,
             job.depth == Depth::f32 ? "exr or tif" : "png or tif");
}

[[noreturn]] void explain_collision(const std::vector<Tasks>& jobs, uint64_t shared, Identities& names) {
    std::vector<std::string> makers;
    std::string name;
    for (const Tasks& tasks : jobs) {
        for_each_output(tasks, [&](const std::string& path, const auto& who) {
            if (makers.size() < 2 && names.identity(path) == shared) {
                makers.push_back(who());
                name = path;
            }
        });
    }
    if (makers.size() < 2)
        fail("{}: a report, preview or depfile needs a path of its own",
             name.empty() ? "two options name one file" : name);
    fail("{} and {} would both be written to {}; make the output a folder, or a template in which {{dir}}, "
         "{{stem}}, {{ext}} or {{variant}} tells them apart",
         makers[0], makers[1], name == "-" ? "standard output" : name);
}

} // namespace

void check_outputs(const std::vector<Tasks>& jobs, const std::vector<std::string>& others) {
    Identities names;
    Hashes written;
    for (const Tasks& tasks : jobs) {
        within(tasks.job.name, [&] {
            check_format(tasks);
            const Hashes read = files_read_by(tasks, names);
            const auto check = [&](const std::string& path) {
                const uint64_t name = names.identity(path);
                if (std::ranges::binary_search(read, name))
                    fail("{}: this run reads that file, and never overwrites a source; choose another output",
                         path);
                return name;
            };
            for_each_output(tasks,
                            [&](const std::string& path, const auto&) { written.push_back(check(path)); });
            std::ranges::for_each(others, check);
        });
    }
    for (const std::string& path : others)
        written.push_back(names.identity(path));
    std::ranges::sort(written);
    if (const auto twice = std::ranges::adjacent_find(written); twice != written.end())
        explain_collision(jobs, *twice, names);
}

} // namespace fragbake
