#include "codec/formats.hpp"

#include "codec/fitting.hpp"
#include "codec/orientation.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <cstring>

namespace fragbake {
namespace {

// Calls one of libwebp's functions to release an object, whether on the heap or on the stack.
template <auto release>
struct Release {
    void operator()(auto* object) const { release(object); }
};
template <class Object, auto release>
using Owned = std::unique_ptr<Object, Release<release>>;

WebPData data_of(std::string_view bytes) {
    return {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
}

std::string_view view_of(WebPData data) {
    return {reinterpret_cast<const char*>(data.bytes), data.size};
}

void check_read(bool succeeded) {
    if (!succeeded)
        fail("the WebP is cut short or damaged");
}

std::string_view chunk_of(const WebPDemuxer* file, const char* name) {
    WebPChunkIterator chunk{};
    const Owned<WebPChunkIterator, WebPDemuxReleaseChunkIterator> guard(&chunk);
    return WebPDemuxGetChunk(file, name, 1, &chunk) != 0 ? view_of(chunk.chunk) : "";
}

Picture decode_still(WebPData data, Size size) {
    WebPBitstreamFeatures features{};
    check_read(WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK);
    const bool alpha = features.has_alpha != 0;
    const Image pixels = make_image(size, {channels_for(true, alpha), Depth::u8});
    const auto decode = alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
    check_read(decode(data.bytes, data.size, pixels.row(0), pixels.byte_count(), int(pixels.row_bytes())) !=
               nullptr);
    return {{pixels}};
}

Picture decode_animation(WebPData data, Size size, int frames) {
    const Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
    check_read(decoder != nullptr);
    const WebPDemuxer* file = WebPAnimDecoderGetDemuxer(decoder.get());
    const Image pixels = make_image({size.width, size.height * frames}, rgba8);
    Animation animation{.plays = int(WebPDemuxGetI(file, WEBP_FF_LOOP_COUNT))};
    for (int frame = 0, start = 0, end = 0; frame < frames; ++frame, start = end) {
        uint8_t* canvas = nullptr;
        check_read(WebPAnimDecoderGetNext(decoder.get(), &canvas, &end) != 0);
        std::memcpy(pixels.row(frame * size.height), canvas, size.area() * rgba8.pixel_bytes());
        animation.delays.push_back({int(unsigned(end) - unsigned(start)), 1000});
    }
    return {{pixels}, frames > 1 ? std::optional(animation) : std::nullopt};
}

// With sizes checked beforehand, writing to memory can fail in only one way.
void check_written(bool succeeded) {
    if (!succeeded)
        throw std::bad_alloc();
}

std::string encode_still(const Image& pixels, Compression compression) {
    WebPConfig config{};
    const int effort = compression == Compression::fast ? 0 : compression == Compression::normal ? 3 : 8;
    check_written(WebPConfigInit(&config) != 0 && WebPConfigLosslessPreset(&config, effort) != 0);
    config.exact = 1; // Keeps colour under alpha 0.

    WebPPicture picture{};
    check_written(WebPPictureInit(&picture) != 0);
    const Owned<WebPPicture, WebPPictureFree> picture_guard(&picture);
    WebPMemoryWriter writer{};
    WebPMemoryWriterInit(&writer);
    const Owned<WebPMemoryWriter, WebPMemoryWriterClear> writer_guard(&writer);
    picture.use_argb = 1;
    picture.width = pixels.size.width;
    picture.height = pixels.size.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    const auto fill = pixels.format.has_alpha() ? WebPPictureImportRGBA : WebPPictureImportRGB;
    check_written(fill(&picture, pixels.row(0), int(pixels.row_bytes())) != 0 &&
                  WebPEncode(&config, &picture) != 0);
    return std::string(view_of({writer.mem, writer.size}));
}

// WebPAnimEncoder would merge equal frames and change colour under alpha 0.
void add_frames(WebPMux* mux, const std::vector<std::string>& frames, const Animation& animation) {
    constexpr int longest_delay = (1 << 24) - 1;
    for (size_t number = 0; number < frames.size(); ++number) {
        WebPMuxFrameInfo frame{};
        frame.bitstream = data_of(frames[number]);
        frame.duration = delay_in_ticks(animation.delays[number], 1000, longest_delay, "WebP");
        frame.id = WEBP_CHUNK_ANMF;
        frame.dispose_method = WEBP_MUX_DISPOSE_NONE;
        frame.blend_method = WEBP_MUX_NO_BLEND;
        check_written(WebPMuxPushFrame(mux, &frame, 0) == WEBP_MUX_OK);
    }
    const WebPMuxAnimParams parameters{.bgcolor = 0, .loop_count = std::min(animation.plays, 65535)};
    check_written(WebPMuxSetAnimationParams(mux, &parameters) == WEBP_MUX_OK);
}

} // namespace

Picture decode_webp(std::string_view bytes) {
    const WebPData data = data_of(bytes);
    const Owned<WebPDemuxer, WebPDemuxDelete> file(WebPDemux(&data));
    check_read(file != nullptr);
    const auto feature = [&](WebPFormatFeature which) { return int64_t{WebPDemuxGetI(file.get(), which)}; };
    const Size size = checked_size(feature(WEBP_FF_CANVAS_WIDTH), feature(WEBP_FF_CANVAS_HEIGHT));
    checked_size(size.width, size.height * feature(WEBP_FF_FRAME_COUNT));

    Picture picture = (feature(WEBP_FF_FORMAT_FLAGS) & ANIMATION_FLAG) != 0
                          ? decode_animation(data, size, int(feature(WEBP_FF_FRAME_COUNT)))
                          : decode_still(data, size);
    picture.raster.pixels =
        upright(picture.raster.pixels, exif_orientation(chunk_of(file.get(), "EXIF")), picture.frame_count());
    picture.icc_profile = chunk_of(file.get(), "ICCP");
    return picture;
}

std::string encode_webp(const Picture& picture, Compression compression) {
    check_sides(picture.frame_size(), WEBP_MAX_DIMENSION, "WebP");
    const Raster raster = within_depth(picture.raster, Depth::u8, "WebP");
    const Image pixels = flatten(raster, {channels_for(true, raster.values().format.has_alpha()), Depth::u8});
    std::vector<std::string> frames(picture.frame_count());
    parallel_for(frames.size(), [&](size_t number) {
        frames[number] = encode_still(crop(pixels, picture.frame(int(number))), compression);
    });
    const WebPData profile = data_of(fitting_profile(picture.icc_profile, pixels.format));
    if (!picture.animation && profile.size == 0)
        return std::move(frames[0]);

    const Owned<WebPMux, WebPMuxDelete> mux(WebPMuxNew());
    const WebPData first = data_of(frames[0]);
    if (picture.animation)
        add_frames(mux.get(), frames, *picture.animation);
    else
        check_written(WebPMuxSetImage(mux.get(), &first, 0) == WEBP_MUX_OK);
    if (profile.size != 0)
        check_written(WebPMuxSetChunk(mux.get(), "ICCP", &profile, 0) == WEBP_MUX_OK);
    WebPData whole_file{};
    const Owned<WebPData, WebPDataClear> guard(&whole_file);
    check_written(WebPMuxAssemble(mux.get(), &whole_file) == WEBP_MUX_OK);
    return std::string(view_of(whole_file));
}

} // namespace fragbake
