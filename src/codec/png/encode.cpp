#include "codec/png/animation.hpp"
#include "codec/png/chunks.hpp"
#include "codec/png/planning.hpp"
#include "codec/png/png.hpp"
#include "image/convert.hpp"
#include "image/indexing.hpp"
#include "support/parallel.hpp"

#include <set>

namespace fragbake {
namespace {

using Key = std::array<uint16_t, 3>;

// The colour that exactly the transparent pixels have, if alpha is otherwise opaque.
std::optional<Key> color_key_of(const Image& values) {
    const Image deep = convert(values, {4, Depth::u16});
    const std::span pixels = deep.as<std::array<uint16_t, 4>>();
    const auto clear = std::ranges::find_if(pixels, [](const auto& pixel) { return pixel[3] == 0; });
    if (clear == pixels.end())
        return std::nullopt;
    const Key key{(*clear)[0], (*clear)[1], (*clear)[2]};
    for (const auto& pixel : pixels)
        if (pixel[3] != (Key{pixel[0], pixel[1], pixel[2]} == key ? 0 : 65535))
            return std::nullopt;
    return key;
}

bool fits_gray_bits(const Image& values, int bits) {
    const Image gray = convert(values, {1, Depth::u8});
    const int scale = PngLayout{0, bits}.scale();
    return std::ranges::all_of(gray.as<uint8_t>(), [scale](uint8_t level) { return level % scale == 0; });
}

// The layout, and the chunks that go with it.
struct Packing {
    PngLayout layout;
    std::string palette{};
    std::string transparency{};
};

Packing pack_palette(const PngContent& content, const PngDetails* source) {
    const Palette palette = palette_of(content.raster.colors);
    Packing packing{{png_indexed, index_bits(palette.size())}};
    if (content.like_source && source != nullptr && source->color_type == png_indexed)
        packing.layout.bit_depth = std::max(packing.layout.bit_depth, source->bit_depth);
    for (const Color color : palette) {
        packing.palette += {char(color.r), char(color.g), char(color.b)};
        packing.transparency += char(color.a);
    }
    packing.transparency.erase(packing.transparency.find_last_not_of('\xff') + 1);
    return packing;
}

Packing pack_samples(const PngContent& content, const PngDetails* source) {
    const Format format = content.format;
    Packing packing{{(format.has_color() ? png_uses_color : 0) | (format.has_alpha() ? png_uses_alpha : 0),
                     format.depth == Depth::u8 ? 8 : 16}};
    if (!content.like_source || source == nullptr)
        return packing;
    PngLayout& layout = packing.layout;
    const Image& values = content.raster.values();
    const auto key = source->color_key && format.has_alpha() ? color_key_of(values) : std::nullopt;
    if (key || (source->color_key && !needs_alpha(values)))
        layout.color_type &= ~png_uses_alpha;
    if (layout.color_type == 0 && source->color_type == 0 && layout.bit_depth == 8 && source->bit_depth < 8 &&
        fits_gray_bits(values, source->bit_depth))
        layout.bit_depth = source->bit_depth;
    for (int c = 0; key && c < layout.format().channels; ++c)
        packing.transparency += big_endian((*key)[c] >> (16 - layout.bit_depth), 2);
    return packing;
}

bool still_holds(const PngChunk& chunk, const PngDetails& source, const PngContent& content,
                 PngLayout layout) {
    static const std::set<std::string_view> about_color{"gAMA", "cHRM", "sRGB", "iCCP",
                                                        "cICP", "mDCV", "cLLI"};
    const std::string& type = chunk.type;
    // A profile is for grey or for colour.
    if (type == "iCCP" && ((source.color_type ^ layout.color_type) & png_uses_color) != 0)
        return false;
    if (about_color.contains(type))
        return !content.data;
    if (type == "hIST" && chunk.data.size() != size_t(content.raster.colors.size.width) * 2)
        return false;
    if (type == "bKGD" && layout.indexed() &&
        (chunk.data.empty() || uint8_t(chunk.data[0]) >= content.raster.colors.size.width))
        return false;
    if (type == "bKGD" || type == "sBIT" || type == "hIST" || type == "PLTE")
        return !content.data && layout.color_type == source.color_type &&
               layout.bit_depth == source.bit_depth;
    // A lower-case last letter declares that a chunk stays true when the pixels change.
    return type[3] >= 'a' || type == "tIME" || type == "sPLT" || type == "sCAL" || type == "sTER";
}

// Image editors pad their XMP text to many times the size of a small sprite. Such a text is kept to the
// letter, in the compressed form that PNG has for it.
std::string compacted(const PngChunk& chunk) {
    constexpr size_t bulky = 8192;
    const std::string& data = chunk.data;
    // A keyword, whether and how it is compressed, a language, a translated keyword, and the text.
    const size_t flag = data.find('\0') + 1;
    if (chunk.type != "iTXt" || data.size() < bulky || flag == 0 || flag > 80 || data[flag] != 0)
        return data;
    const size_t language_end = data.find('\0', flag + 2);
    const size_t text = language_end == std::string::npos ? 0 : data.find('\0', language_end + 1) + 1;
    // Readers refuse to inflate very long texts.
    constexpr size_t longest = size_t{1} << 19;
    if (text == 0 || data.size() > longest)
        return data;
    return data.substr(0, text).replace(flag, 2, "\1\0", 2) + deflate_text(data.substr(text));
}

PngRows rows_of(const Raster& raster, PngLayout layout) {
    return {layout.indexed() ? Raster{raster.pixels} : raster, layout};
}

std::string compress(const PngRows& rows, Compression compression) {
    return deflate_rows(rows, plan_deflate(rows, compression));
}

} // namespace

PngEncoder::PngEncoder(const Picture& source, Raster table, Compression compression)
    : source_(source), table_(std::move(table)), compression_(compression) {
    if (source.png)
        for (const PngChunk& chunk : source.png->chunks)
            chunks_.push_back({chunk.type, compacted(chunk), chunk.position});
}

std::string PngEncoder::compress_still(const PngContent& content, const PngLayout& layout) {
    const Image& pixels = content.raster.pixels;
    const PngRows rows = rows_of(content.raster, layout);
    if (layout.indexed()) {
        const auto make = [&] {
            return std::make_shared<CompressedIndices>(
                CompressedIndices{pixels, compress(rows, compression_)});
        };
        return compressed_.get({pixels.row(0), layout.bit_depth}, make)->stream;
    }
    if (pixels.bytes != table_.pixels.bytes || rows.most_colors > largest_palette)
        return compress(rows, compression_);
    // Recolourings of pixel art compress alike. Planning on the source's colours keeps each independent of
    // the others.
    const auto plan = [&] { return plan_deflate(rows_of(table_, layout), compression_); };
    return deflate_rows(rows, plans_.get({layout.color_type, layout.bit_depth}, plan));
}

std::string PngEncoder::encode(const PngContent& content) {
    const PngDetails* source = source_.png.get();
    const Packing packing = content.palette ? pack_palette(content, source) : pack_samples(content, source);
    const PngLayout layout = packing.layout;
    const Picture picture{content.raster, content.animation};
    const Size size = picture.frame_size();
    const bool reuses_pixels = layout.indexed() && source != nullptr && !source->compressed_indices.empty() &&
                               content.raster.pixels.bytes == source_.raster.pixels.bytes &&
                               layout.bit_depth == source->bit_depth && compression_ != Compression::best;

    std::string file(png_signature);
    const auto append_kept = [&](int position) {
        for (const PngChunk& chunk : chunks_)
            if (chunk.position == position && still_holds(chunk, *source, content, layout))
                append_chunk(file, chunk.type, chunk.data);
    };
    append_chunk(file, "IHDR",
                 big_endian(size.width) + big_endian(size.height) +
                     std::string{char(layout.bit_depth), char(layout.color_type), 0, 0,
                                 char(reuses_pixels && source->interlaced)});
    append_kept(0);
    if (!source_.icc_profile.empty() && !content.data &&
        source_.raster.values().format.has_color() == ((layout.color_type & png_uses_color) != 0))
        append_chunk(file, "iCCP", std::string("ICC profile\0\0", 13) + deflate_text(source_.icc_profile));
    if (!packing.palette.empty())
        append_chunk(file, "PLTE", packing.palette);
    if (!packing.transparency.empty())
        append_chunk(file, "tRNS", packing.transparency);
    append_kept(1);

    if (content.animation) {
        std::vector<std::string> streams(picture.frame_count());
        parallel_for(streams.size(), [&](size_t number) {
            const Raster frame{crop(content.raster.pixels, picture.frame(int(number))),
                               content.raster.colors};
            streams[number] = compress(rows_of(frame, layout), compression_);
        });
        append_animation(file, *content.animation, size, streams);
    } else {
        constexpr size_t largest_chunk = size_t{1} << 30;
        const std::string fresh = reuses_pixels ? "" : compress_still(content, layout);
        const std::string_view stream = reuses_pixels ? source->compressed_indices : fresh;
        file.reserve(file.size() + stream.size() + 64);
        for (size_t at = 0; at < stream.size(); at += largest_chunk)
            append_chunk(file, "IDAT", stream.substr(at, largest_chunk));
    }
    append_kept(2);
    append_chunk(file, "IEND", "");
    return file;
}

} // namespace fragbake
