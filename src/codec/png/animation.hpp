#pragma once

#include "codec/picture.hpp"
#include "codec/png/chunks.hpp"

#include <functional>

namespace fragbake {

using FrameDecoder = std::function<Image(std::string_view stream, Size size)>;

// The composed frames of an animated PNG, or nothing if the chunks are those of a still one.
std::optional<Picture> decode_animation(const std::vector<ChunkView>& chunks, Size size,
                                        const FrameDecoder& decode_frame);

// Appends the animation's chunks, given each whole frame's compressed pixels.
void append_animation(std::string& file, const Animation& animation, Size size,
                      const std::vector<std::string>& streams);

} // namespace fragbake
