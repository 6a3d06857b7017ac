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

using Decode = Picture(std::string_view bytes);
using Encode = std::string(const Picture& picture, Compression compression);

Decode decode_bmp, decode_exr, decode_gif, decode_jpeg, decode_psd, decode_tga, decode_tiff, decode_webp;
Encode encode_bmp, encode_exr, encode_gif, encode_jpeg, encode_tga, encode_tiff, encode_webp;

} // namespace fragbake
