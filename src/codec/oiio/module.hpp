#pragma once

#include "codec/oiio/library.hpp"

namespace fragbake {

// What the module offers, as the variable that `oiio_module_symbol` names. C++ types and exceptions cross
// this line, so the program accepts only a module of its own version.
struct OiioModule {
    const char* fragbake_version;
    decltype(read_stored)* read;
    decltype(write_stored)* write;
    decltype(oiio_version)* version;
};

constexpr const char* oiio_module_symbol = "fragbake_oiio_module";

} // namespace fragbake
