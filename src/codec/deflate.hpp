#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fragbake {

// Levels are libdeflate's, but for this one: ISA-L, which is several times faster and less thorough.
constexpr int isal_level = 0;

// A part of a zlib stream.
struct Piece {
    std::string blocks;
    uint32_t checksum = 0;
    size_t bytes = 0;
};

// Compresses one byte or more. libdeflate always ends the stream, so only ISA-L makes pieces before the last.
Piece deflate_piece(std::span<uint8_t> bytes, int level, bool last = true);
std::string zlib_stream_of(std::vector<Piece> pieces);
// The zlib stream of a small text, such as a colour profile.
std::string deflate_text(std::string text);

// How many bytes a zlib stream holds; nothing if it is damaged, or holds more than there is room for.
std::optional<size_t> inflate_into(std::span<uint8_t> room, std::string_view stream);
// The content of a small zlib stream; empty if it is damaged.
std::string inflate_text(std::string_view stream);

} // namespace fragbake
