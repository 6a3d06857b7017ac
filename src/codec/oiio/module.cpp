#include "codec/oiio/module.hpp"

#include "codec/fitting.hpp"
#include "codec/oiio/codecs.hpp"
#include "codec/oiio/library.hpp"
#include "support/error.hpp"

#include <map>

namespace fragbake {
namespace {

struct Codec {
    Picture (*decode)(std::string_view);
    std::string (*encode)(const Picture&, Compression) = nullptr;
};

Codec codec_for(const std::string& format) {
    static const std::map<std::string, Codec> codecs = {
        {"bmp", {decode_bmp, encode_bmp}},
        {"hdr", {[](std::string_view bytes) { return Picture{{read_stored(bytes, "hdr").pixels}}; }}},
        {"jpeg", {decode_jpeg, encode_jpeg}},
        {"openexr", {decode_exr, encode_exr}},
        {"psd", {decode_psd}},
        {"targa", {decode_tga, encode_tga}},
        {"tiff", {decode_tiff, encode_tiff}},
    };
    const auto found = codecs.find(format);
    if (found == codecs.end())
        fail("the {} format is not supported", format);
    return found->second;
}

Picture decode(std::string_view bytes, const std::string& format) {
    Picture picture = codec_for(format).decode(bytes);
    // The profile of a CMYK file says nothing about the RGB that it became.
    picture.icc_profile = std::string(fitting_profile(picture.icc_profile, picture.raster.values().format));
    return picture;
}

std::string encode(const Picture& picture, const std::string& format, Compression compression) {
    const Codec codec = codec_for(format);
    if (codec.encode == nullptr)
        fail("the {} format can only be read; write PNG, TIFF or EXR", format);
    return codec.encode(picture, compression);
}

} // namespace

void refuse(const std::string& cause) {
    throw Error(cause);
}

extern "C" __attribute__((visibility("default")))
const OiioModule fragbake_oiio_module{FRAGBAKE_VERSION, decode, encode, library_version};

} // namespace fragbake
