#include "image/frames.hpp"

#include "image/convert.hpp"

namespace fragbake {

Image extract(const Image& sheet, const Frame& frame) {
    Image stored = crop(sheet, frame.in_sheet());
    if (frame.rotated)
        stored = turned(stored, false);
    if (frame.content == whole(frame.size))
        return stored;
    Image image = blank_image(frame.size, {channels_for(sheet.format.has_color(), true), sheet.format.depth});
    paste(convert(stored, image.format), whole(stored.size), image, frame.content.x, frame.content.y);
    return image;
}

void insert(const Image& image, const Frame& frame, const Image& sheet) {
    if (frame.rotated)
        paste(turned(crop(image, frame.content), true), whole(frame.in_sheet().size()), sheet, frame.sheet_x,
              frame.sheet_y);
    else
        paste(image, frame.content, sheet, frame.sheet_x, frame.sheet_y);
}

} // namespace fragbake
