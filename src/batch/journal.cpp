#include "batch/journal.hpp"

#include "batch/writing.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

namespace fragbake {
namespace {

std::string_view bytes_of(const Record& record) {
    return {reinterpret_cast<const char*>(&record), sizeof record};
}

uint64_t checksum_of(const Record& record) {
    return hash_of(bytes_of(record).substr(0, offsetof(Record, checksum)));
}

std::unordered_map<uint64_t, Record> records_in(std::string_view bytes) {
    std::unordered_map<uint64_t, Record> records;
    records.reserve(bytes.size() / sizeof(Record));
    // Stepping by single bytes through damage finds the records after it.
    for (size_t at = 0; at + sizeof(Record) <= bytes.size();) {
        Record record;
        std::memcpy(&record, &bytes[at], sizeof record);
        const bool intact = record.checksum == checksum_of(record);
        if (intact)
            records[record.key] = record;
        at += intact ? sizeof record : 1;
    }
    return records;
}

void append(const Descriptor& file, std::string_view bytes) {
    if (write(file.get(), bytes.data(), bytes.size()) < 0)
        spdlog::debug("cannot add to the journal: {}", system_error_text());
}

} // namespace

Journal::Journal(const std::string& root, bool read_only) {
    const std::string path = resolve(root, ".fragbake/journal");
    try {
        if (!read_only && !is_file(path))
            write_file(resolve(root, ".fragbake/.gitignore"), "*\n");
        const int file =
            read_only
                ? -1
                : file_.emplace(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)).get();
        const std::string unwritable = file < 0 && !read_only ? system_error_text() : "";
        // Every writer holds a shared lock, so that one which is alone may drop the outdated records.
        const bool alone = flock(file, LOCK_EX | LOCK_NB) == 0;
        if (!alone)
            flock(file, LOCK_SH);
        const std::string bytes = is_file(path) ? within(path, [&] { return read_file(path); }) : "";
        records_ = records_in(bytes);
        if (alone && bytes.size() > 2 * records_.size() * sizeof(Record) && ftruncate(file, 0) == 0) {
            std::string compact;
            for (const auto& [key, record] : records_)
                compact += bytes_of(record);
            append(*file_, compact);
        }
        flock(file, LOCK_SH);
        if (!unwritable.empty())
            fail("{}: cannot write it: {}", path, unwritable);
    } catch (const Error& error) {
        file_.reset();
        spdlog::warn("the next run will bake these results again: {}", error.what());
    }
}

const Record* Journal::find(uint64_t key) const {
    const auto found = records_.find(key);
    return found == records_.end() ? nullptr : &found->second;
}

void Journal::add(Record record) const {
    record.checksum = checksum_of(record);
    const Record* known = find(record.key);
    if (file_ && (known == nullptr || *known != record))
        append(*file_, bytes_of(record));
}

} // namespace fragbake
