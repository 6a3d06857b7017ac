#include "codec/png/animation.hpp"

#include "image/convert.hpp"
#include "support/error.hpp"

#include <cmath>
#include <cstring>

namespace fragbake {
namespace {

enum class Disposal { none, background, previous };

struct FrameControl {
    Rect rect;
    Delay delay;
    Disposal disposal = Disposal::none;
    bool blends = false;
    std::string stream{};
};

FrameControl read_control(std::string_view data, Size size) {
    const Size own = checked_size(number_at(data, 4), number_at(data, 8));
    const int64_t x = number_at(data, 12);
    const int64_t y = number_at(data, 16);
    if (x + own.width > size.width || y + own.height > size.height)
        fail("a frame of {} at {},{} lies outside the {} picture", to_string(own), x, y, to_string(size));
    const int denominator = int(number_at(data, 22, 2));
    return {{int(x), int(y), own.width, own.height},
            {int(number_at(data, 20, 2)), denominator == 0 ? 100 : denominator},
            Disposal(number_at(data, 24, 1)),
            number_at(data, 25, 1) == 1};
}

template <class Sample>
void blend_over(const Image& top, const Image& canvas, Rect at) {
    const int alpha = top.format.channels - 1;
    for (int y = 0; y < at.height; ++y) {
        for (int x = 0; x < at.width; ++x) {
            const Sample* over = top.at<Sample>(x, y);
            Sample* under = canvas.at<Sample>(at.x + x, at.y + y);
            const double upper = over[alpha];
            const double lower = under[alpha] * (1 - upper / full_sample<Sample>);
            if (upper == 0)
                continue;
            for (int c = 0; c < alpha; ++c)
                under[c] = Sample(std::lround((over[c] * upper + under[c] * lower) / (upper + lower)));
            under[alpha] = Sample(std::lround(upper + lower));
        }
    }
}

Image compose(const std::vector<FrameControl>& frames, Size size, const FrameDecoder& decode_frame) {
    const Size stacked = checked_size(size.width, int64_t(size.height) * int64_t(frames.size()));
    Image all;
    Image canvas;
    Format stored;
    int top = 0;
    for (const FrameControl& frame : frames) {
        const Image decoded = decode_frame(frame.stream, frame.rect.size());
        if (all.empty()) {
            stored = decoded.format;
            canvas = blank_image(size, {channels_for(stored.has_color(), true), stored.depth});
            all = make_image(stacked, canvas.format);
        }
        const Image patch = convert(decoded, canvas.format);
        const Image shown = crop(all, {0, top, size.width, size.height});
        paste(canvas, whole(size), shown, 0, 0);
        if (frame.blends && top > 0)
            with_sample_type(stored.depth,
                             [&]<class Sample>(Sample) { blend_over<Sample>(patch, shown, frame.rect); });
        else
            paste(patch, whole(patch.size), shown, frame.rect.x, frame.rect.y);

        if (frame.disposal == Disposal::background)
            paste(blank_image(patch.size, patch.format), whole(patch.size), canvas, frame.rect.x,
                  frame.rect.y);
        else if (frame.disposal != Disposal::previous)
            paste(shown, frame.rect, canvas, frame.rect.x, frame.rect.y);
        top += size.height;
    }
    return needs_alpha(all) ? all : convert(all, stored);
}

// The file has 16 bits for each half of the fraction.
std::string delay_bytes(Delay delay) {
    while (delay.numerator > 0xffff || delay.denominator > 0xffff)
        delay = {(delay.numerator + 5) / 10, std::max(1, delay.denominator / 10)};
    return big_endian(delay.numerator, 2) + big_endian(delay.denominator, 2);
}

} // namespace

std::optional<Picture> decode_animation(const std::vector<ChunkView>& chunks, Size size,
                                        const FrameDecoder& decode_frame) {
    const auto control =
        std::ranges::find_if(chunks, [](const ChunkView& c) { return c.type == "acTL" || c.type == "IDAT"; });
    if (control == chunks.end() || control->type != "acTL") {
        if (std::ranges::count(chunks, "fdAT", &ChunkView::type) > 0)
            fail("it holds animation frames, but the acTL chunk that declares them is missing or damaged");
        return std::nullopt;
    }

    std::vector<FrameControl> frames;
    uint32_t sequence = 0;
    for (const auto& [type, data] : chunks) {
        if ((type == "fcTL" || type == "fdAT") && number_at(data, 0) != sequence++)
            fail("its animation frames are out of order");
        if (type == "fcTL")
            frames.push_back(read_control(data, size));
        else if ((type == "IDAT" || type == "fdAT") && !frames.empty())
            frames.back().stream += data.substr(type == "fdAT" ? 4 : 0);
    }
    if (frames.empty() || frames.size() != number_at(control->data, 0))
        fail("it declares {} animation frames and holds {}", number_at(control->data, 0), frames.size());

    Picture picture{{compose(frames, size, decode_frame)}};
    if (frames.size() > 1) {
        picture.animation = Animation{.plays = int(number_at(control->data, 4) & INT32_MAX)};
        for (const FrameControl& frame : frames)
            picture.animation->delays.push_back(frame.delay);
    }
    return picture;
}

void append_animation(std::string& file, const Animation& animation, Size size,
                      const std::vector<std::string>& streams) {
    append_chunk(file, "acTL", big_endian(uint32_t(streams.size())) + big_endian(animation.plays));
    uint32_t sequence = 0;
    for (size_t frame = 0; frame < streams.size(); ++frame) {
        // Each frame lies at 0,0 and replaces the canvas, so offsets, disposal and blending are all zero.
        append_chunk(file, "fcTL",
                     big_endian(sequence++) + big_endian(size.width) + big_endian(size.height) +
                         std::string(8, '\0') + delay_bytes(animation.delays[frame]) + std::string(2, '\0'));
        if (frame == 0)
            append_chunk(file, "IDAT", streams[frame]);
        else
            append_chunk(file, "fdAT", big_endian(sequence++) + streams[frame]);
    }
}

} // namespace fragbake
