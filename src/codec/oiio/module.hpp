#pragma once

#include "codec/picture.hpp"

#include <string_view>

namespace fragbake {

// What the module offers, as the variable that `oiio_module_symbol` names. C++ types and exceptions cross
// this line, so the program accepts only a module of its own version.
struct OiioModule {
    const char* fragbake_version;
    Picture (*decode)(std::string_view bytes, const std::string& format);
    std::string (*encode)(const Picture& picture, const std::string& format, Compression compression);
    std::string (*library_version)();
};

constexpr const char* oiio_module_symbol = "fragbake_oiio_module";

} // namespace fragbake
