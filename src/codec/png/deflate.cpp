#include "codec/png/deflate.hpp"

#include "codec/png/chunks.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <zlib.h>

#include <cmath>
#include <map>

namespace fragbake {
namespace {

using ByteSpan = std::span<uint8_t>;

// Raw deflate blocks that end on a byte, so that pieces can be joined. Only the `last` ends the stream.
std::string compress_with_isal(ByteSpan bytes, bool last) {
    thread_local std::vector<uint8_t> workspace(ISAL_DEF_LVL2_DEFAULT);
    thread_local const auto stream = std::make_unique<isal_zstream>();
    const size_t room = bytes.size() + bytes.size() / 8 + 1024;
    const Buffer out = allocate(room);
    // Without history, ISA-L 2.30 hashes the stream's own address, so its output varies from run to run.
    // The first byte therefore goes into a stored block, and serves as the history.
    const uint8_t stored[] = {0, 1, 0, 0xfe, 0xff, bytes[0]};
    isal_deflate_init(stream.get());
    stream->level = 2;
    stream->level_buf = workspace.data();
    stream->level_buf_size = uint32_t(workspace.size());
    stream->flush = last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = last ? 1 : 0;
    stream->next_in = bytes.data() + 1;
    stream->avail_in = uint32_t(bytes.size() - 1);
    stream->next_out = std::ranges::copy(stored, out.get()).out;
    stream->avail_out = uint32_t(room - sizeof stored);
    if (isal_deflate_set_dict(stream.get(), bytes.data(), 1) != COMP_OK ||
        isal_deflate(stream.get()) != COMP_OK || stream->avail_out == 0)
        fail("ISA-L could not compress the pixels");
    return {out.get(), stream->next_out};
}

std::string compress_with_libdeflate(const void* bytes, size_t size, int level) {
    using Compressor = std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>;
    thread_local std::map<int, Compressor> compressors;
    Compressor& compressor =
        compressors.try_emplace(level, nullptr, libdeflate_free_compressor).first->second;
    if (!compressor)
        compressor.reset(libdeflate_alloc_compressor(level));
    if (!compressor)
        throw std::bad_alloc();
    const size_t room = libdeflate_zlib_compress_bound(compressor.get(), size);
    const Buffer out = allocate(room);
    return {out.get(), out.get() + libdeflate_zlib_compress(compressor.get(), bytes, size, out.get(), room)};
}

// Bands are independent, so they use every core, and each is filtered and compressed while it is in cache.
std::string deflate_in_bands(const PngRows& rows, std::optional<Filter> filter) {
    struct Band {
        std::string blocks;
        uint32_t checksum = 0;
        size_t bytes = 0;
    };
    const int height = int(std::max<size_t>(1, (size_t{1} << 19) / rows.filtered_bytes(1)));
    std::vector<Band> bands((rows.size.height + height - 1) / height);
    parallel_for(bands.size(), [&](size_t number) {
        const int first = int(number) * height;
        const int end = std::min(rows.size.height, first + height);
        const size_t bytes = rows.filtered_bytes(end - first);
        const Buffer filtered = allocate(bytes);
        rows.write_filtered(filter, first, end, filtered.get());
        bands[number] = {compress_with_isal({filtered.get(), bytes}, end == rows.size.height),
                         libdeflate_adler32(1, filtered.get(), bytes), bytes};
    });
    std::string stream = "\x78\x01";
    uLong checksum = 1;
    for (Band& band : bands) {
        stream += std::exchange(band.blocks, {});
        checksum = adler32_combine(checksum, band.checksum, z_off_t(band.bytes));
    }
    return stream += big_endian(uint32_t(checksum));
}

// The filtered bytes of a few strips of rows: about one part in `share` of the image.
std::vector<uint8_t> sample_of(const PngRows& rows, std::optional<Filter> filter, int share) {
    const int height = rows.size.height;
    const int strip = std::min(height, int(std::max<size_t>(12, 32768 / rows.filtered_bytes(1))));
    const int strips =
        std::clamp(std::max(height / (strip * share), std::min(4, height / (strip * 4))), 1, 16);
    std::vector<uint8_t> sample(strips * rows.filtered_bytes(strip));
    for (int i = 0; i < strips; ++i) {
        // Steps of the golden ratio never fall in with a sheet's rows of frames, as even steps can.
        const int first = int((height - strip) * std::fmod(0.45 + i * 0.6180339887, 1.0));
        rows.write_filtered(filter, first, first + strip, &sample[i * rows.filtered_bytes(strip)]);
    }
    return sample;
}

struct Trial {
    DeflatePlan plan;
    size_t bytes = SIZE_MAX;
    size_t sampled = 0;
};

Trial best_filter(const PngRows& rows, std::initializer_list<std::optional<Filter>> filters, int level,
                  int share) {
    Trial best;
    for (const auto filter : filters) {
        std::vector<uint8_t> sample = sample_of(rows, filter, share);
        const size_t bytes = level == 0
                                 ? compress_with_isal(sample, true).size()
                                 : compress_with_libdeflate(sample.data(), sample.size(), level).size();
        if (bytes < best.bytes)
            best = {{filter, level}, bytes, sample.size()};
    }
    return best;
}

Filter likeliest_filter(const uint8_t* row, const uint8_t* above, size_t bytes, size_t step,
                        uint8_t* scratch) {
    std::pair best(SIZE_MAX, Filter::none);
    for (const Filter filter : {Filter::none, Filter::sub, Filter::up, Filter::average, Filter::paeth}) {
        filter_row(filter, row, above, bytes, step, scratch);
        size_t magnitude = 0;
        for (const uint8_t byte : ByteSpan(scratch, bytes))
            magnitude += std::abs(int8_t(byte));
        best = std::min(best, {magnitude, filter});
    }
    return best.second;
}

} // namespace

void PngRows::write_filtered(std::optional<Filter> filter, int first, int end, uint8_t* out) const {
    const size_t step = layout.format().pixel_bytes();
    const size_t bytes = layout.row_bytes(size.width);
    if (filter == Filter::none && layout.bit_depth == 8) {
        for (int y = first; y < end; ++y, out += bytes) {
            *out++ = uint8_t(Filter::none);
            reader.read(y, out);
        }
        return;
    }
    std::vector<uint8_t> row(size.width * step);
    std::vector<uint8_t> above(row.size());
    for (int y = std::max(0, first - 1); y < end; ++y, row.swap(above)) {
        reader.read(y, row.data());
        pack_row(row.data(), layout, size.width);
        if (y < first)
            continue;
        const Filter chosen = filter ? *filter : likeliest_filter(row.data(), above.data(), bytes, step, out);
        *out++ = uint8_t(chosen);
        filter_row(chosen, row.data(), above.data(), bytes, step, out);
        out += bytes;
    }
}

DeflatePlan plan_deflate(const PngRows& rows, Compression compression) {
    using enum Filter;
    constexpr int share = 24;
    // Masks and distance fields are smooth, so longer searches for repeats take much time and find few.
    const int level = rows.layout.color_type == 0 && !rows.few_colors ? 3 : 5;
    if (compression == Compression::best)
        return {best_filter(rows, {none, sub, up, paeth, std::nullopt}, 9, 2).plan.filter, 12};
    // Indices do not predict each other, and icons are too small for trials to pay.
    const bool is_icon = rows.filtered_bytes(rows.size.height) <= size_t{1} << 16;
    if (compression == Compression::normal && (rows.layout.indexed() || (is_icon && rows.few_colors)))
        return {none, level};

    const Trial unfiltered = best_filter(rows, {none}, 0, share);
    const Trial predicted = best_filter(rows, {up, paeth}, 0, share);
    const Trial& quick = unfiltered.bytes <= predicted.bytes ? unfiltered : predicted;
    // libdeflate finds more of the repeats that filters destroy than ISA-L does.
    const DeflatePlan thorough{
        double(unfiltered.bytes) < 1.07 * double(predicted.bytes) ? none : predicted.plan.filter, level};
    if (compression == Compression::fast)
        return quick.plan;
    if (is_icon)
        return thorough;
    // Paeth with a thorough coder is about what other programs write. Where ISA-L does as well, it is taken.
    // Where it does somewhat worse, it is taken if the image is so sparse that few bytes are at stake, since
    // libdeflate is as slow on empty space as on detail.
    const Trial usual = best_filter(rows, {paeth}, level, share);
    const double excess = double(quick.bytes) / double(usual.bytes);
    const bool sparse = !rows.few_colors && double(quick.bytes) < 0.025 * double(quick.sampled);
    if (excess <= (sparse ? 1.35 : 1.04))
        return quick.plan;
    if (!rows.few_colors)
        return thorough;
    // On pixel art the guess about filters is often wrong, and one plan serves all its recolourings. There Up
    // does a little better than Paeth.
    return {double(best_filter(rows, {none}, level, share).bytes) < 0.95 * double(usual.bytes) ? none : up,
            level};
}

std::string deflate_rows(const PngRows& rows, DeflatePlan plan) {
    if (plan.level == 0)
        return deflate_in_bands(rows, plan.filter);
    const size_t bytes = rows.filtered_bytes(rows.size.height);
    const Buffer filtered = allocate(bytes);
    parallel_rows(rows.size.height, rows.size.width, [&](int first, int end) {
        rows.write_filtered(plan.filter, first, end, filtered.get() + rows.filtered_bytes(first));
    });
    return compress_with_libdeflate(filtered.get(), bytes, plan.level);
}

std::string deflate_text(std::string_view text) {
    return compress_with_libdeflate(text.data(), text.size(), 6);
}

} // namespace fragbake
