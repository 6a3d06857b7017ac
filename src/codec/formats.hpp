#pragma once

#include "codec/picture.hpp"

#include <string_view>

namespace fragbake {

// The codecs for everything but PNG. Errors give the cause, and the caller adds the file's name.
//
// An encoder's picture has its final form. If its raster is indexed, the palette (u8 into at most 256
// rgba8 colours) is to be kept in order where the format has palettes. Otherwise the pixels' format is the
// one to write, or to widen to the nearest that the file format has. What a format cannot hold is an Error
// that says what to do.

Picture decode_gif(std::string_view bytes);
std::string encode_gif(const Picture& picture);

Picture decode_webp(std::string_view bytes);
std::string encode_webp(const Picture& picture, Compression compression);

// These load the OpenImageIO module on first use. `format` is OpenImageIO's name for it, such as "targa".
Picture decode_with_oiio(std::string_view bytes, const std::string& format);
std::string encode_with_oiio(const Picture& picture, const std::string& format, Compression compression);
std::string oiio_version();

} // namespace fragbake
