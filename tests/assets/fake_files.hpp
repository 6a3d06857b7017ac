#pragma once

#include "assets/source.hpp"
#include "codec/encoder.hpp"
#include "fixtures/images.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <map>

namespace fragbake::fake {

inline AssetSource files(std::map<std::string, std::string> contents, std::string base = "") {
    return {std::move(base), [contents = std::move(contents)](const std::string& path) {
                if (!contents.contains(path))
                    fail("no such file");
                return contents.at(path);
            }};
}

using test::colors;

inline std::string png(const Image& image) {
    return encode_image(image, *file_type_of(".png"));
}

// `pixels` are colours in reading order.
inline std::string png(int width, std::string_view pixels) {
    Image image = image_of(colors(pixels), rgba8);
    image.size = {width, image.size.width / width};
    return png(image);
}

// The same text as a Windows editor and a careless hand might leave it.
inline std::string untidy(std::string_view text) {
    return "\xef\xbb\xbf\r\n" + replace_all(replace_all(lowercase(text), " ", " \t"), "\n", " \r\n\r\n");
}

// Matches a function that throws an Error whose message starts with `text`.
inline auto fails_with(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::StartsWith(text));
}

} // namespace fragbake::fake
