#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fragbake {

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

struct ChunkView {
    std::string_view type;
    std::string_view data;
};

// The chunks before IEND. As in browsers, a damaged chunk that only adds information is left out, and a
// damaged one that the picture needs is an error.
std::vector<ChunkView> read_chunks(std::string_view file);

void append_chunk(std::string& file, std::string_view type, std::string_view data);

// The big-endian number in `size` bytes from `at`.
uint32_t number_at(std::string_view data, size_t at, size_t size = 4);
std::string big_endian(uint32_t number, size_t size = 4);

} // namespace fragbake
