#pragma once

#include "image/image.hpp"

namespace fragbake {

// Where a frame's pixels lie in a sheet.
struct Frame {
    Size size{};     // upright and untrimmed
    Rect content{};  // the part of that which the sheet holds; the rest is transparent
    int sheet_x = 0; // where it holds it
    int sheet_y = 0;
    bool rotated = false; // a quarter turn clockwise in the sheet

    [[nodiscard]] Rect in_sheet() const {
        return {sheet_x, sheet_y, rotated ? content.height : content.width,
                rotated ? content.width : content.height};
    }
    auto operator<=>(const Frame&) const = default;
};

// An upright, untrimmed frame.
inline Frame frame_at(Rect rect) {
    return {rect.size(), whole(rect.size()), rect.x, rect.y};
}

Image extract(const Image& sheet, const Frame& frame);
// The reverse: `image` has the frame's size and the sheet's format.
void insert(const Image& image, const Frame& frame, const Image& sheet);

} // namespace fragbake
