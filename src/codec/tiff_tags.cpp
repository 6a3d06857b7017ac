#include "codec/tiff_tags.hpp"

namespace fragbake {
namespace {

// 0 for the types that are not unsigned whole numbers.
int width_of_type(uint64_t type) {
    switch (type) {
    case 1: return 1;
    case 3: return 2;
    case 4: return 4;
    case 16: return 8;
    default: return 0;
    }
}

} // namespace

uint64_t TiffDirectory::value(TiffTag tag, uint64_t otherwise, uint64_t index) const {
    const auto found = tags.find(tag);
    if (found == tags.end() || index >= found->second.count)
        return otherwise;
    return file.number(found->second.at + index * found->second.width, found->second.width);
}

TiffDirectory read_tiff_directory(std::string_view bytes, uint64_t at) {
    const Fields file{bytes, bytes.starts_with("MM")};
    const bool big_tiff = file.number(2, 2) == 43;
    const int word = big_tiff ? 8 : 4;
    const int count_width = big_tiff ? 8 : 2;

    TiffDirectory directory{file, at != 0 ? at : file.number(word, word)};
    uint64_t entry = directory.at + count_width;
    for (uint64_t left = file.number(directory.at, count_width); left > 0; --left, entry += 4 + 2 * word) {
        TiffDirectory::Values values{entry + 4 + word, file.number(entry + 4, word),
                                     width_of_type(file.number(entry + 2, 2))};
        if (values.count * values.width > uint64_t(word))
            values.at = file.number(values.at, word);
        if (values.width != 0)
            directory.tags.emplace(TiffTag(file.number(entry, 2)), values);
    }
    // Some writers end the file with the last entry.
    directory.next = entry == bytes.size() ? 0 : file.number(entry, word);
    return directory;
}

} // namespace fragbake
