#include "batch/inputs.hpp"

#include "codec/file_types.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

#include <dirent.h>
#include <fnmatch.h>

namespace fragbake {
namespace {

struct Entry {
    std::string name;
    unsigned char type;
    auto operator<=>(const Entry&) const = default;
};

struct Finder {
    const InputSearch& search;
    FoundInputs found{};
    std::vector<std::string> open_folders{}; // canonical, to notice a link that leads back

    // A pattern may match the name, the path below the scanned folder, or the whole path.
    [[nodiscard]] bool excluded(const std::string& path, size_t name_start) const {
        return std::ranges::any_of(search.excludes, [&](std::string pattern) {
            if (pattern.ends_with('/'))
                pattern.pop_back();
            const auto matches = [](const std::string& glob, const std::string& text) {
                return fnmatch(glob.c_str(), text.c_str(), 0) == 0;
            };
            return matches(pattern, file_name_of(path)) || matches(pattern, path.substr(name_start)) ||
                   matches(resolve(search.base, pattern), path) ||
                   matches(pattern, "/" + path.substr(name_start));
        });
    }

    std::vector<Entry> entries_of(const std::string& folder, const std::string& canonical) {
        std::vector<Entry> entries;
        const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
        if (listing)
            found.consulted.push_back(folder);
        else if (errno != ENOENT)
            found.unreadable.emplace_back(folder, system_error_text());
        // NOLINTNEXTLINE(concurrency-mt-unsafe): each listing has one reader
        while (const dirent* entry = listing ? readdir(listing.get()) : nullptr)
            entries.push_back({entry->d_name, entry->d_type});
        const std::string prefix = resolve(canonical, "");
        for (auto path = search.promised.lower_bound(prefix);
             path != search.promised.end() && path->starts_with(prefix); ++path) {
            const size_t slash = path->find('/', prefix.size());
            entries.push_back({path->substr(prefix.size(), slash - prefix.size()),
                               uint8_t(slash == std::string::npos ? DT_REG : DT_DIR)});
        }
        std::ranges::sort(entries);
        const auto same_name = [](const Entry& a, const Entry& b) { return a.name == b.name; };
        entries.erase(std::unique(entries.begin(), entries.end(), same_name), entries.end());
        return entries;
    }

    void scan(const std::string& folder, size_t name_start) {
        const std::string canonical = PathNames::target(folder);
        if (!open_folders.empty() &&
            (canonical == search.skipped_folder || std::ranges::count(open_folders, canonical) > 0))
            return;
        open_folders.push_back(canonical);
        for (const Entry& entry : entries_of(folder, canonical)) {
            const std::string path = resolve(folder, entry.name);
            if (entry.name.starts_with('.') || excluded(path, name_start))
                continue;
            const bool unknown = entry.type == DT_LNK || entry.type == DT_UNKNOWN;
            if (entry.type == DT_DIR || (unknown && state_of(path).is_folder))
                scan(path, name_start);
            else if ((entry.type == DT_REG || unknown) && file_type_of(path) != nullptr)
                found.inputs.push_back({path, name_start, true});
        }
        open_folders.pop_back();
    }

    void add(const std::string& path) {
        const FileState state = state_of(path);
        const std::string canonical =
            state.stamp != 0 || search.promised.empty() ? "" : PathNames::target(path);
        const auto below = search.promised.lower_bound(canonical + "/");
        const size_t name_start = path.size() - file_name_of(path).size();
        if (state.is_folder ||
            (!canonical.empty() && below != search.promised.end() && is_below(*below, canonical)))
            scan(path, resolve(path, "").size());
        else if (state.stamp == 0 && !search.promised.contains(canonical))
            found.missing.push_back(path);
        else if (!excluded(path, name_start))
            found.inputs.push_back({path, name_start});
    }

    // Its paths are as if they stood in its place.
    void add_list(const std::string& list) {
        const std::string text = within(list, [&] { return as_text(read_file(list)); });
        found.consulted.push_back(list);
        for (const Line& line : lines(text)) {
            std::string_view name = line.text;
            if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
                name = name.substr(1, name.size() - 2);
            const std::string path = resolve(search.base, std::string(name));
            const size_t missing = found.missing.size();
            if (!line.text.starts_with('#') || is_file(path))
                add(path);
            if (found.missing.size() > missing)
                found.missing.back() = fmt::format("{}:{}: {}", list, line.number, path);
        }
    }
};

// For a word that was probably not meant as one file's name.
std::string_view hint_for_missing(const std::string& path) {
    if (path.find('*') != std::string::npos)
        return "; only a shell expands *, so name the folder and exclude what is not wanted";
    if (path.find('=') < path.find_first_of("./"))
        return "; a pass's parameters follow its name, and a preset's variables each need --set";
    return "";
}

} // namespace

FoundInputs find_inputs(const InputSearch& search) {
    Finder finder{search};
    for (const std::string& argument : search.arguments) {
        const std::string path = resolve(search.base, argument);
        if (argument == "-")
            finder.found.inputs.push_back({"-"});
        else if (argument.starts_with('@') && state_of(path).stamp == 0)
            finder.add_list(argument == "@-" ? "-" : resolve(search.base, argument.substr(1)));
        else
            finder.add(path);
    }
    std::vector<Input>& inputs = finder.found.inputs;
    constexpr size_t batch = 512;
    parallel_for((inputs.size() + batch - 1) / batch, [&](size_t number) {
        for (size_t i = number * batch; i < std::min(inputs.size(), (number + 1) * batch); ++i)
            inputs[i].state = state_of(inputs[i].path);
    });
    return std::move(finder.found);
}

void require_readable(const FoundInputs& found) {
    if (!found.unreadable.empty())
        fail("{}: cannot read it: {}", found.unreadable[0].first, found.unreadable[0].second);
}

void require_inputs(const FoundInputs& found, const std::vector<std::string>& arguments) {
    if (!found.missing.empty())
        fail("{}: there is no such file or folder{}", found.missing[0], hint_for_missing(found.missing[0]));
    if (found.inputs.empty()) {
        require_readable(found);
        fail("found no image in {}", join(arguments, ", "));
    }
}

} // namespace fragbake
