#include "codec/deflate.hpp"

#include "codec/fields.hpp"
#include "support/error.hpp"
#include "support/memory.hpp"
#include "support/simd.hpp"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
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
    clear_wide_registers();
    return {out.get(), stream->next_out};
}

// One thread keeps one compressor for each level, since making one costs as much as compressing an icon.
libdeflate_compressor* compressor_for(int level) {
    using Compressor = std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>;
    thread_local std::map<int, Compressor> compressors;
    Compressor& compressor =
        compressors.try_emplace(level, nullptr, libdeflate_free_compressor).first->second;
    if (!compressor)
        compressor.reset(libdeflate_alloc_compressor(level));
    if (!compressor)
        throw std::bad_alloc();
    return compressor.get();
}

// Raw deflate blocks, which always end the stream.
std::string compress_with_libdeflate(ByteSpan bytes, int level) {
    libdeflate_compressor* compressor = compressor_for(level);
    const size_t room = libdeflate_deflate_compress_bound(compressor, bytes.size());
    const Buffer out = allocate(room);
    return {out.get(),
            out.get() + libdeflate_deflate_compress(compressor, bytes.data(), bytes.size(), out.get(), room)};
}

} // namespace

Piece deflate_piece(ByteSpan bytes, int level, bool last) {
    return {level == isal_level ? compress_with_isal(bytes, last) : compress_with_libdeflate(bytes, level),
            libdeflate_adler32(1, bytes.data(), bytes.size()), bytes.size()};
}

std::string zlib_stream_of(std::vector<Piece> pieces) {
    std::string stream = "\x78\x01";
    uLong checksum = 1;
    for (Piece& piece : pieces) {
        stream += std::exchange(piece.blocks, {});
        checksum = adler32_combine(checksum, piece.checksum, z_off_t(piece.bytes));
    }
    return stream += field(checksum, 4, true);
}

std::string deflate_text(std::string text) {
    return zlib_stream_of({deflate_piece({reinterpret_cast<uint8_t*>(text.data()), text.size()}, 6)});
}

std::optional<size_t> inflate_into(ByteSpan room, std::string_view stream) {
    thread_local const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)>
        decompressor(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor)
        throw std::bad_alloc();
    size_t used = 0;
    size_t filled = 0;
    const libdeflate_result result = libdeflate_zlib_decompress_ex(
        decompressor.get(), stream.data(), stream.size(), room.data(), room.size(), &used, &filled);
    return result == LIBDEFLATE_SUCCESS ? std::optional(filled) : std::nullopt;
}

std::string inflate_text(std::string_view stream) {
    constexpr size_t largest = size_t{16} << 20;
    const Buffer text = allocate(largest);
    return {text.get(), text.get() + inflate_into({text.get(), largest}, stream).value_or(0)};
}

} // namespace fragbake
