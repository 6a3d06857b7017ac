#pragma once

#include "codec/picture.hpp"

#include <string_view>

namespace fragbake {

// One file for each format, holding what it takes to get exact results from OpenImageIO.

Picture decode_bmp(std::string_view bytes);
std::string encode_bmp(const Picture& picture, Compression compression);

Picture decode_exr(std::string_view bytes);
std::string encode_exr(const Picture& picture, Compression compression);

Picture decode_jpeg(std::string_view bytes);
std::string encode_jpeg(const Picture& picture, Compression compression);

Picture decode_psd(std::string_view bytes);

Picture decode_tga(std::string_view bytes);
std::string encode_tga(const Picture& picture, Compression compression);

Picture decode_tiff(std::string_view bytes);
std::string encode_tiff(const Picture& picture, Compression compression);

} // namespace fragbake
