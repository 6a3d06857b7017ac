#include "codec/fields.hpp"
#include "codec/fitting.hpp"
#include "codec/oiio/codecs.hpp"
#include "codec/oiio/library.hpp"
#include "codec/orientation.hpp"

namespace fragbake {
namespace {

constexpr int start_of_scan = 0xda;
constexpr int exif_marker = 0xe1;
constexpr int profile_marker = 0xe2;

struct Segment {
    int marker = 0;
    size_t at = 0;
    Fields content;

    [[nodiscard]] size_t size() const { return 4 + content.bytes.size(); }
    [[nodiscard]] bool is_exif() const { return marker == exif_marker && content.bytes.starts_with("Exif"); }
    // The three exceptions in this range are tables.
    [[nodiscard]] bool is_frame() const {
        return marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
    }
};

std::vector<Segment> segments_before_pixels(std::string_view bytes) {
    const Fields file{bytes, true};
    std::vector<Segment> segments;
    for (size_t at = 2; segments.empty() || segments.back().marker != start_of_scan;
         at += segments.back().size()) {
        while (file.number(at, 2) == 0xffff) // Padding.
            ++at;
        if (file.number(at, 1) != 0xff)
            fail("its header is damaged");
        segments.push_back(
            {int(file.number(at + 1, 1)), at, {file.part(at + 4, file.number(at + 2, 2) - 2), true}});
    }
    return segments;
}

// OpenImageIO garbles a profile that needs more than one segment.
std::string profile_segments(std::string_view profile) {
    constexpr std::string_view name("ICC_PROFILE\0", 12);
    constexpr size_t overhead = 2 + name.size() + 2;
    constexpr size_t room = 65535 - overhead;
    const size_t count = (profile.size() + room - 1) / room;
    if (count > 255)
        fail("JPEG cannot hold a colour profile of {} bytes; write PNG or TIFF", profile.size());
    std::string bytes;
    for (size_t number = 0; number < count; ++number) {
        const std::string_view part = profile.substr(number * room, room);
        bytes += field(0xff00 | profile_marker, 2, true) + field(overhead + part.size(), 2, true);
        bytes.append(name).append({char(number + 1), char(count)}).append(part);
    }
    return bytes;
}

} // namespace

Picture decode_jpeg(std::string_view bytes) {
    std::optional<int> orientation;
    for (const Segment& segment : segments_before_pixels(bytes)) {
        // Merely opening a progressive file decodes all of it.
        if (segment.is_frame())
            checked_size(int64_t(segment.content.number(3, 2)), int64_t(segment.content.number(1, 2)));
        if (segment.is_exif() && !orientation)
            orientation = exif_orientation(segment.content.bytes);
    }
    const Stored stored = read_stored(bytes, "jpeg");
    return {.raster = {upright(stored.pixels, orientation.value_or(1))}, .icc_profile = stored.icc_profile};
}

std::string encode_jpeg(const Picture& picture, Compression /*compression*/) {
    check_sides(picture.raster.size(), 65500, "JPEG");
    const Image pixels = within_depth({opaque_pixels(picture.raster, "JPEG")}, Depth::u8, "JPEG").pixels;
    std::string bytes = write_stored(pixels, "jpeg", {"jpeg:95"});
    // The profile takes the place of the empty EXIF data that follows the first segment.
    const Segment second = segments_before_pixels(bytes).at(1);
    bytes.replace(second.at, second.is_exif() ? second.size() : 0,
                  profile_segments(fitting_profile(picture.icc_profile, pixels.format)));
    return bytes;
}

} // namespace fragbake
