#pragma once

#include "codec/fields.hpp"

#include <map>

namespace fragbake {

enum class TiffTag {
    subfile_type = 254,
    bits_per_sample = 258,
    compression = 259,
    photometric = 262,
    orientation = 274,
    planar_configuration = 284,
    color_map = 320,
    ink_set = 332,
    extra_samples = 338,
};

// The whole-number tags of one directory of a TIFF or BigTIFF file. EXIF data has the same form.
struct TiffDirectory {
    struct Values {
        uint64_t at = 0;
        uint64_t count = 0;
        int width = 0;
    };

    Fields file;
    uint64_t at = 0;
    uint64_t next = 0; // 0 in the last one
    std::map<TiffTag, Values> tags{};

    [[nodiscard]] uint64_t value(TiffTag tag, uint64_t otherwise, uint64_t index = 0) const;
};

// The directory at `at`, or the first one if that is 0.
TiffDirectory read_tiff_directory(std::string_view bytes, uint64_t at = 0);

} // namespace fragbake
