#pragma once

#include "support/files.hpp"

#include <cstdint>
#include <optional>
#include <unordered_map>

namespace fragbake {

// Some files as they were: a cheap stamp, and a hash of their content for when the stamp has changed.
struct Fingerprint {
    uint64_t stamp = 0;
    uint64_t content = 0;

    bool operator==(const Fingerprint&) const = default;
};

// How one result was made. It describes the output too, so an outdated record can cost a rebake but can
// never vouch for a wrong file.
struct Record {
    uint64_t key = 0;
    uint64_t recipe = 0; // chain, options and version
    uint64_t assets = 0;
    Fingerprint sources{};
    Fingerprint outputs{};
    uint64_t checksum = 0;

    bool operator==(const Record&) const = default;
};

// The state of incremental runs: a file of records that is only appended to, the last for a key counting.
// Whatever is torn or corrupt fails its checksum and is passed over. Thread-safe.
class Journal {
public:
    // `root` is the folder that holds .fragbake.
    Journal(const std::string& root, bool read_only);

    // As it was when the journal was opened.
    [[nodiscard]] const Record* find(uint64_t key) const;
    void add(Record record) const;

private:
    std::unordered_map<uint64_t, Record> records_;
    std::optional<Descriptor> file_;
};

} // namespace fragbake
