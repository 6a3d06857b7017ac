#pragma once

#include "assets/source.hpp"
#include "image/color.hpp"
#include "image/image.hpp"
#include "kernel/param.hpp"

namespace fragbake {

// Rows of data for a shader to look up, laid out as a texture. `count` is of whatever the rows describe.
struct Table {
    Image texels{};
    int count = 0;
};

constexpr int table_width = 4096; // `entry` in kernels/lib/prelude.glsl relies on it
Table make_table(const std::vector<Vec4>& entries, size_t count);

struct Quantity {
    double amount = 0;
    bool percent = false;

    [[nodiscard]] double of(double whole) const { return percent ? amount * whole / 100 : amount; }
};

// A parameter's value, checked, and with its file loaded.
struct Value {
    std::string text{};              // as written; for a file, as seen from the working directory
    std::vector<Quantity> numbers{}; // also a colour's channels, a switch, and a choice's position
    Table table{};
    Palette palette{};
    Image image{};
    bool animated = false;   // the image is an animation's frames, one below the other
    std::string reference{}; // an @name, without the @
    int channel = 0;
    std::vector<std::string> suffixes{}; // how a texture is to be sampled
    bool given = false;                  // by the user, and not as a default

    [[nodiscard]] double number() const { return numbers.at(0).amount; }
};

// Whether a value of this type may name a file.
bool reads_files(ParamType type);

Value parse_value(const Param& param, const std::string& text, const AssetSource& source);

} // namespace fragbake
