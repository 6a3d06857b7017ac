#include "codec/png/rows.hpp"

#include "support/parallel.hpp"

#include <cstdlib>

namespace fragbake {
namespace {

Filter likeliest_filter(const uint8_t* row, const uint8_t* above, size_t bytes, size_t step,
                        uint8_t* scratch) {
    std::pair best(SIZE_MAX, Filter::none);
    for (const Filter filter : {Filter::none, Filter::sub, Filter::up, Filter::average, Filter::paeth}) {
        filter_row(filter, row, above, bytes, step, scratch);
        size_t magnitude = 0;
        for (const uint8_t byte : std::span(scratch, bytes))
            magnitude += std::abs(int8_t(byte));
        best = std::min(best, {magnitude, filter});
    }
    return best.second;
}

Piece piece_of(const PngRows& rows, int first, int end, Coder coder) {
    const size_t bytes = rows.filtered_bytes(end - first);
    const Buffer filtered = allocate(bytes);
    parallel_rows(end - first, rows.size.width, [&](int from, int to) {
        rows.write_filtered(coder.filter, first + from, first + to,
                            filtered.get() + rows.filtered_bytes(from));
    });
    return deflate_piece({filtered.get(), bytes}, coder.level, end == rows.size.height);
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

std::string deflate_rows(const PngRows& rows, const DeflatePlan& plan) {
    // ISA-L's bands are independent, and each is filtered and compressed while it is in cache.
    const int height = int(std::max<size_t>(1, (size_t{1} << 19) / rows.filtered_bytes(1)));
    const int bands = (plan.quick_rows + height - 1) / height;
    std::vector<Piece> pieces(bands + (plan.quick_rows < rows.size.height ? 1 : 0));
    // From the end, so that the other cores take the bands while one has the long piece.
    parallel_for(pieces.size(), [&](size_t turn) {
        const int number = int(pieces.size() - 1 - turn);
        const int end = std::min(plan.quick_rows, (number + 1) * height);
        pieces[number] = number == bands ? piece_of(rows, plan.quick_rows, rows.size.height, plan.thorough)
                                         : piece_of(rows, number * height, end, {plan.quick});
    });
    return zlib_stream_of(std::move(pieces));
}

} // namespace fragbake
