#pragma once

#include "image/color.hpp"
#include "image/raster.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace fragbake {

// How long a frame shows, in seconds.
struct Delay {
    int numerator = 0;
    int denominator = 1000;
};

struct Animation {
    std::vector<Delay> delays{}; // one for each frame
    int plays = 0;               // how often it runs in all; 0 is for ever
};

struct PngChunk {
    std::string type;
    std::string data;
    int position = 0; // 0: before the palette, 1: before the pixels, 2: after them
};

// What a PNG file said beyond its pixels, so that it can be said again.
struct PngDetails {
    int color_type = 0;
    int bit_depth = 0;
    bool interlaced = false;
    bool color_key = false; // its transparency came from a tRNS colour, not from a channel
    std::vector<PngChunk> chunks{};
    std::string compressed_indices{}; // of a still palette file, to be reused as they are
};

// A decoded file.
struct Picture {
    // Indexed exactly when the file has a palette (then u8 into rgba8). An animation's frames, each whole
    // and composed, lie one below the other.
    Raster raster{};
    std::optional<Animation> animation{};
    std::string icc_profile{};               // of formats other than PNG, which keeps it as a chunk
    std::shared_ptr<const PngDetails> png{}; // if it came from a PNG

    [[nodiscard]] int frame_count() const { return animation ? int(animation->delays.size()) : 1; }
    [[nodiscard]] Size frame_size() const {
        return {raster.size().width, raster.size().height / frame_count()};
    }
    [[nodiscard]] Rect frame(int number) const {
        const Size size = frame_size();
        return {0, number * size.height, size.width, size.height};
    }
};

// A pixel of the raster as users know it: "x,y", with the frame's number in an animation.
inline std::string position_in(const Picture& picture, int x, int y) {
    const int height = picture.frame_size().height;
    return std::to_string(x) + "," + std::to_string(y % height) +
           (picture.animation ? " of frame " + std::to_string(y / height + 1) : "");
}

enum class Compression { fast, normal, best };

} // namespace fragbake
