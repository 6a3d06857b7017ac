#include "codec/png/chunks.hpp"

#include "codec/fields.hpp"
#include "support/error.hpp"

#include <libdeflate.h>

#include <algorithm>

namespace fragbake {
namespace {

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool shapes_the_picture(std::string_view type) {
    return type[0] < 'a' || type == "tRNS" || type == "acTL" || type == "fcTL" || type == "fdAT";
}

} // namespace

uint32_t number_at(std::string_view data, size_t at, size_t size) {
    if (at + size > data.size())
        fail("a PNG chunk is too short");
    return uint32_t(Fields{data, true}.number(at, int(size)));
}

std::string big_endian(uint32_t number, size_t size) {
    return field(number, int(size), true);
}

std::vector<ChunkView> read_chunks(std::string_view file) {
    constexpr size_t framing = 12; // length, type and checksum
    if (!file.starts_with(png_signature))
        fail("its PNG signature is damaged");
    file.remove_prefix(png_signature.size());

    std::vector<ChunkView> chunks;
    bool has_pixels = false;
    while (file.size() >= framing) {
        const size_t length = number_at(file, 0);
        const std::string_view type = file.substr(4, 4);
        if (type == "IEND")
            return chunks;
        const bool named = std::ranges::all_of(type, is_letter);
        if (!named || length > file.size() - framing) {
            if (has_pixels && !(named && shapes_the_picture(type)))
                return chunks; // Inflating will tell whether the pixels are all there.
            fail("{}", named ? "the file is cut short" : "a PNG chunk has a damaged name");
        }
        if (libdeflate_crc32(0, &file[4], length + 4) == number_at(file, length + 8))
            chunks.push_back({type, file.substr(8, length)});
        else if (shapes_the_picture(type) && !(type == "tRNS" && has_pixels))
            fail("its {} chunk is damaged (wrong checksum)", type);
        has_pixels |= type == "IDAT";
        file.remove_prefix(length + framing);
    }
    if (!has_pixels)
        fail("the file is cut short");
    return chunks;
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
    file += big_endian(uint32_t(data.size()));
    const size_t start = file.size();
    file.append(type).append(data);
    file += big_endian(libdeflate_crc32(0, &file[start], file.size() - start));
}

} // namespace fragbake
