#pragma once

namespace fragbake {

// How a shader that samples between pixels sees an image.
struct Sampling {
    bool linear = false;
    bool repeat = false;
    bool mipmaps = false;
    bool upside_down = false; // v = 0 is the bottom row
};

} // namespace fragbake
