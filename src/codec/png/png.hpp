#pragma once

#include "codec/picture.hpp"
#include "codec/png/rows.hpp"
#include "support/memo.hpp"

namespace fragbake {

Picture decode_png(std::string_view bytes);

// What to put into a PNG file.
struct PngContent {
    Raster raster{};
    bool palette = false; // write the raster's colours as a palette...
    Format format{};      // ...or else its pixels in this format
    std::optional<Animation> animation{};
    bool like_source = false; // keep the source's low bit depth and colour key if they still serve
    bool data = false;        // not colours, so the source's colour chunks do not apply
};

// Writes the results of one source picture, and shares between them whatever work it can. Thread-safe.
class PngEncoder {
public:
    // `table` is the source's pixels in the indexed form that recoloured results share, if there is one.
    PngEncoder(const Picture& source, Raster table, Compression compression);

    std::string encode(const PngContent& content);

private:
    struct CompressedIndices {
        Image indices; // held so that its address stays unique
        std::string stream;
    };
    std::string compress_still(const PngContent& content, const PngLayout& layout);

    const Picture& source_;
    Raster table_;
    Compression compression_;
    std::vector<PngChunk> chunks_; // the source's, as they are to be written
    Memo<std::pair<int, int>, DeflatePlan> plans_;
    Memo<std::pair<const void*, int>, std::shared_ptr<const CompressedIndices>> compressed_{8};
};

} // namespace fragbake
