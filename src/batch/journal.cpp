#include "batch/journal.hpp"

#include "batch/writing.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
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

} // namespace

Journal::Journal(const std::string& root, bool read_only) {
    const std::string path = resolve(root, ".fragbake/journal");
    try {
        const std::string bytes = is_file(path) ? read_file(path) : "";
        records_.reserve(bytes.size() / sizeof(Record));
        // Stepping by single bytes through damage finds the records after it.
        for (size_t at = 0; at + sizeof(Record) <= bytes.size();) {
            Record record;
            std::memcpy(&record, &bytes[at], sizeof record);
            const bool intact = record.checksum == checksum_of(record);
            if (intact)
                records_[record.key] = record;
            at += intact ? sizeof record : 1;
        }
        if (read_only)
            return;
        if (bytes.empty() || bytes.size() > 2 * records_.size() * sizeof(Record)) {
            std::string compact;
            for (const auto& [key, record] : records_)
                compact += bytes_of(record);
            write_files({{path, compact}, {resolve(root, ".fragbake/.gitignore"), "*\n"}});
        }
        if (file_.emplace(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)).get() < 0)
            fail("{}: cannot write it: {}", path, system_error_text());
    } catch (const Error& error) {
        spdlog::warn("the next run will bake everything again: {}", error.what());
    }
}

const Record* Journal::find(uint64_t key) const {
    const auto found = records_.find(key);
    return found == records_.end() ? nullptr : &found->second;
}

void Journal::add(Record record) const {
    record.checksum = checksum_of(record);
    const Record* known = find(record.key);
    if (file_ && (known == nullptr || *known != record) && write(file_->get(), &record, sizeof record) < 0)
        spdlog::debug("cannot add to the journal: {}", system_error_text());
}

} // namespace fragbake
