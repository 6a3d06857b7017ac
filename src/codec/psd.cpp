#include "codec/fields.hpp"
#include "codec/formats.hpp"
#include "codec/stored_color.hpp"

#include <bit>
#include <map>

// Reads the flattened copy at the end of a Photoshop file, and steps over the layers. OpenImageIO 2.4 fails
// on layers that it cannot decode, misses the transparency of 16-bit files, and overflows when it removes
// the matte.

namespace fragbake {
namespace {

enum class Mode { gray = 1, indexed = 2, rgb = 3, cmyk = 4 };
enum class Resource { icc_profile = 1039, color_count = 1046, clear_index = 1047, version = 1057 };
enum class Layers { none, opaque, transparent };

// Takes bytes off the front.
struct Cursor {
    std::string_view rest;

    std::string_view take(uint64_t count) {
        const std::string_view taken = Fields{rest}.part(0, count);
        rest.remove_prefix(count);
        return taken;
    }
    uint64_t number(int width) { return Fields{take(width), true}.number(0, width); }
    // The bytes after a number that says how many they are.
    std::string_view block(int width) { return take(number(width)); }
};

struct Header {
    bool large = false; // PSB, in which some numbers are twice as wide
    int channels = 0;
    Size size{};
    Depth depth = Depth::u8;
    Mode mode = Mode::rgb;
};

Header read_header(Fields file) {
    const uint64_t bits = file.number(22, 2);
    const auto mode = Mode(file.number(24, 2));
    if (mode < Mode::gray || mode > Mode::cmyk ||
        (bits != 8 && (mode == Mode::indexed || (bits != 16 && bits != 32))))
        fail("its colour mode is not supported; convert it to RGB");
    return {file.number(4, 2) == 2, int(file.number(12, 2)),
            checked_size(int64_t(file.number(18, 4)), int64_t(file.number(14, 4))), Depth(bits / 8), mode};
}

std::map<Resource, Fields> read_resources(Cursor section) {
    std::map<Resource, Fields> resources;
    while (section.rest.size() >= 12) {
        section.take(4);
        const auto id = Resource(section.number(2));
        section.take(section.number(1) | 1); // A name, which with its length fills an even number of bytes.
        const std::string_view data = section.block(4);
        resources[id] = {data, true};
        section.take(std::min(data.size() % 2, section.rest.size()));
    }
    return resources;
}

// A negative count of layers says that the first spare channel is the picture's transparency.
Layers kind_of_layers(std::string_view list) {
    const auto count = int16_t(list.empty() ? 0 : Cursor{list}.number(2));
    return count == 0 ? Layers::none : count < 0 ? Layers::transparent : Layers::opaque;
}

Layers read_layers(Cursor section, int length_width) {
    if (section.rest.empty())
        return Layers::none;
    const Layers layers = kind_of_layers(section.block(length_width));
    if (layers != Layers::none)
        return layers;
    // Files deeper than 8 bits keep their layers in a tagged block, and may state transparency in another.
    for (const std::string_view tag : {"8BIMMt16", "8BIMMt32", "8B64Mt16", "8B64Mt32"})
        if (section.rest.find(tag) != std::string_view::npos)
            return Layers::transparent;
    for (const std::string_view tag : {"8BIMLr16", "8BIMLr32", "8B64Lr16", "8B64Lr32"})
        if (const size_t at = section.rest.find(tag); at != std::string_view::npos)
            return kind_of_layers(Cursor{section.rest.substr(at + tag.size())}.block(length_width));
    return Layers::none;
}

void unpack_bits(Cursor packed, std::string& row) {
    row.clear();
    while (!packed.rest.empty()) {
        const auto count = int8_t(packed.number(1));
        if (count >= 0)
            row.append(packed.take(count + 1));
        else if (count != INT8_MIN)
            row.append(1 - count, packed.take(1)[0]);
    }
}

template <class Sample>
void spread_row(std::string_view row, int channel, const Image& pixels, int y) {
    const int channels = pixels.format.channels;
    Sample* to = pixels.row<Sample>(y) + channel;
    for (size_t at = 0; at < row.size(); at += sizeof(Sample), to += channels) {
        const auto value = uint32_t(Fields{row, true}.number(at, sizeof(Sample)));
        *to = sizeof(Sample) == 4 ? Sample(std::bit_cast<float>(value)) : Sample(value);
    }
}

Image read_composite(Cursor data, const Header& header, int channels) {
    const uint64_t coding = data.number(2);
    if (coding > 1)
        fail("its compression is not supported; save it as PNG or TIFF");
    const bool packed = coding == 1;
    const int length_width = header.large ? 4 : 2;
    Cursor lengths{data.take(packed ? uint64_t(header.channels) * header.size.height * length_width : 0)};
    const size_t row_bytes = size_t(header.size.width) * size_t(header.depth);
    const Image pixels = make_image(header.size, {channels, header.depth});
    std::string unpacked;
    for (int channel = 0; channel < channels; ++channel)
        for (int y = 0; y < header.size.height; ++y) {
            if (packed)
                unpack_bits({data.take(lengths.number(length_width))}, unpacked);
            const std::string_view row = packed ? Fields{unpacked}.part(0, row_bytes) : data.take(row_bytes);
            with_sample_type(header.depth,
                             [&]<class Sample>(Sample) { spread_row<Sample>(row, channel, pixels, y); });
        }
    return pixels;
}

Palette read_palette(Fields planes, const std::map<Resource, Fields>& resources) {
    const auto stated = [&](Resource id) {
        return resources.contains(id) ? resources.at(id).number(0, 2) : 256;
    };
    const uint64_t clear = stated(Resource::clear_index);
    Palette palette(std::min<uint64_t>(std::max(stated(Resource::color_count), (clear + 1) % 257), 256));
    for (size_t i = 0; i < palette.size(); ++i)
        palette[i] = {uint8_t(planes.number(i, 1)), uint8_t(planes.number(256 + i, 1)),
                      uint8_t(planes.number(512 + i, 1)), uint8_t(i == clear ? 0 : 255)};
    return palette;
}

} // namespace

Picture decode_psd(std::string_view bytes) {
    Cursor file{bytes};
    const Header header = read_header({file.take(26), true});
    const Fields palette_planes{file.block(4)};
    std::map<Resource, Fields> resources = read_resources({file.block(4)});
    const int length_width = header.large ? 8 : 4;
    const Layers layers = read_layers({file.block(length_width)}, length_width);
    if (layers != Layers::none && resources.contains(Resource::version) &&
        resources[Resource::version].number(4, 1) == 0)
        fail("it holds only layers, no flattened picture; save it with Maximize Compatibility on");

    // Other spare channels are saved selections, except that textures without layers keep their alpha in one.
    const int colors = header.mode == Mode::cmyk ? 4 : header.mode == Mode::rgb ? 3 : 1;
    const bool alpha = header.channels > colors &&
                       (layers == Layers::transparent ||
                        (layers == Layers::none && (header.mode == Mode::rgb || header.mode == Mode::gray)));
    if (header.channels < colors)
        fail("it has too few channels for its colour mode");
    if (alpha && (header.mode == Mode::cmyk || header.mode == Mode::indexed))
        fail("transparent layers are supported only in grey and RGB; convert it to RGB");

    Raster raster{read_composite(file, header, colors + int(alpha))};
    if (alpha && layers == Layers::transparent)
        remove_matte(raster.pixels, 1);
    if (header.mode == Mode::cmyk)
        raster.pixels = mix_inks(raster.pixels);
    if (header.mode == Mode::indexed)
        raster = with_palette(raster.pixels, read_palette(palette_planes, resources));
    return {.raster = raster, .icc_profile = std::string(resources[Resource::icc_profile].bytes)};
}

} // namespace fragbake
