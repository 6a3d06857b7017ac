// Its headers bring their own version of fmt, so this file cannot include support/error.hpp.
#include "codec/oiio/module.hpp"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <cmath>
#include <mutex>

namespace fragbake {
namespace {

using OIIO::TypeDesc;

[[noreturn]] void refuse(const std::string& cause) {
    throw std::runtime_error(cause);
}

void configure_once() {
    static std::once_flag once;
    std::call_once(once, [] {
        // The workers already keep every core busy.
        OIIO::attribute("threads", 1);
        OIIO::attribute("exr_threads", -1);
        OIIO::attribute("try_all_readers", 0);
        OIIO::attribute("oiio:print_uncaught_errors", 0);
        OIIO::attribute("debug", 0);
    });
}

// Notices a read past the end, after which some decoders carry on with blank pixels.
class Source : public OIIO::Filesystem::IOMemReader {
public:
    explicit Source(std::string_view bytes) : IOMemReader(const_cast<char*>(bytes.data()), bytes.size()) {}

    size_t read(void* into, size_t wanted) override {
        const size_t got = IOMemReader::read(into, wanted);
        ran_out = ran_out || got < wanted;
        return got;
    }

    bool ran_out = false;
};

// Collects a file in the string that is handed out, which saves a copy.
class Sink : public OIIO::Filesystem::IOProxy {
public:
    Sink() : IOProxy("", Write) {}

    [[nodiscard]] const char* proxytype() const override { return "sink"; }
    [[nodiscard]] size_t size() const override { return bytes.size(); }
    size_t write(const void* from, size_t count) override {
        m_pos += int64_t(pwrite(from, count, m_pos));
        return count;
    }
    size_t pwrite(const void* from, size_t count, int64_t offset) override {
        if (size_t(offset) > bytes.size())
            bytes.resize(size_t(offset));
        bytes.replace(size_t(offset), count, static_cast<const char*>(from), count);
        return count;
    }

    std::string bytes;
};

std::string first_line(const std::string& message) {
    return message.empty() ? "no cause given" : message.substr(0, message.find('\n'));
}

TypeDesc type_of(Depth depth) {
    return depth == Depth::u8 ? TypeDesc::UINT8 : depth == Depth::u16 ? TypeDesc::UINT16 : TypeDesc::FLOAT;
}

Depth depth_of(const TypeDesc& type) {
    return type == TypeDesc::UINT8 ? Depth::u8 : type == TypeDesc::UINT16 ? Depth::u16 : Depth::f32;
}

// Everything but the values of the pixels.
Stored describe(const OIIO::ImageSpec& spec) {
    const Size size = checked_size(spec.width, spec.height);
    if (spec.tile_width != 0)
        checked_size(spec.tile_width, spec.tile_height);
    if (spec.deep || spec.depth > 1)
        refuse("it is a deep image or a volume; export one flat picture from it");
    if (spec.nchannels < 1 || spec.nchannels > 4)
        refuse("it has " + std::to_string(spec.nchannels) +
               " channels; save it as grey or RGB, with or without alpha");

    Stored stored{make_image(size, {spec.nchannels, depth_of(spec.format)}), spec.channelnames};
    stored.last_is_alpha = spec.alpha_channel == spec.nchannels - 1;
    for (int channel = 0; channel < spec.nchannels; ++channel)
        stored.whole_numbers = stored.whole_numbers || !spec.channelformat(channel).is_floating_point();
    stored.data_window = {spec.x, spec.y, spec.width, spec.height};
    stored.display_window = {spec.full_x, spec.full_y, spec.full_width, spec.full_height};
    return stored;
}

// Whether half floats hold a float image to within the rounding of a few float operations.
bool fits_half(const Image& pixels) {
    const int samples = pixels.size.width * pixels.format.channels;
    std::vector<uint16_t> halves(samples);
    std::vector<float> rounded(samples);
    const auto close = [](float half, float exact) {
        return half == exact || std::abs(half - exact) <= std::abs(exact) * 0x1p-22F;
    };
    for (int y = 0; y < pixels.size.height; ++y) {
        OIIO::convert_pixel_values(TypeDesc::FLOAT, pixels.row(y), TypeDesc::HALF, halves.data(), samples);
        OIIO::convert_pixel_values(TypeDesc::HALF, halves.data(), TypeDesc::FLOAT, rounded.data(), samples);
        if (!std::equal(rounded.begin(), rounded.end(), pixels.row<float>(y), close))
            return false;
    }
    return true;
}

Stored read_image(std::string_view bytes, const std::string& format) {
    configure_once();
    Source source(bytes);
    const auto input = OIIO::ImageInput::create(format);
    if (!input || !input->set_ioproxy(&source))
        refuse("this build of OpenImageIO cannot read " + format + ": " + first_line(OIIO::geterror()));
    // Some decoders note an error and still report success.
    const auto check = [&](bool succeeded) {
        if (!succeeded || input->has_error())
            refuse("it is cut short, damaged or of an unsupported kind: " + first_line(input->geterror()));
    };

    OIIO::ImageSpec config;
    config.attribute("oiio:UnassociatedAlpha", 1);
    config.attribute("bmp:monochrome_detect", 0); // It overruns the row in run-length files.
    OIIO::ImageSpec spec;
    check(input->open(format, spec, config));
    Stored stored = describe(spec);
    source.ran_out = false;
    const Image& pixels = stored.pixels;
    check(input->read_image(0, 0, 0, pixels.format.channels, type_of(pixels.format.depth), pixels.row(0)));
    if (source.ran_out)
        refuse("it is cut short");
    stored.has_more_images = input->seek_subimage(1, 0);
    (void)input->geterror();
    return stored;
}

std::string write_image(const Image& pixels, const std::string& format, const std::string& compression) {
    configure_once();
    const TypeDesc type = type_of(pixels.format.depth);
    OIIO::ImageSpec spec(pixels.size.width, pixels.size.height, pixels.format.channels,
                         type == TypeDesc::FLOAT && fits_half(pixels) ? TypeDesc::HALF : type);
    if (pixels.format.channels == 2) {
        spec.channelnames = {"Y", "A"};
        spec.alpha_channel = 1;
    }
    spec.attribute("oiio:UnassociatedAlpha", 1);
    spec.attribute("compression", compression);
    // Without this attribute it writes the present time, and with one of a type it cannot store, nothing.
    const void* no_time = nullptr;
    spec.attribute("DateTime", TypeDesc::PTR, &no_time);

    Sink sink;
    const auto output = OIIO::ImageOutput::create(format);
    if (!output || !output->set_ioproxy(&sink))
        refuse("this build of OpenImageIO cannot write " + format + ": " + first_line(OIIO::geterror()));
    if (!output->open(format, spec) || !output->write_image(type, pixels.row(0)) || !output->close())
        refuse("cannot encode it: " + first_line(output->geterror()));
    return std::move(sink.bytes);
}

std::string library_version() {
    return std::string(OIIO::get_string_attribute("version", OIIO_VERSION_STRING));
}

} // namespace

extern "C" __attribute__((visibility("default")))
const OiioModule fragbake_oiio_module{FRAGBAKE_VERSION, read_image, write_image, library_version};

} // namespace fragbake
