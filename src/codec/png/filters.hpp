#pragma once

#include <cstddef>
#include <cstdint>

namespace fragbake {

// How a row is predicted from its neighbours. The values are the file's.
enum class Filter : uint8_t { none, sub, up, average, paeth };

// `above` is the unfiltered row above, all zero for the first. `step` is the size of a pixel in bytes.
void filter_row(Filter filter, const uint8_t* row, const uint8_t* above, size_t bytes, size_t step,
                uint8_t* out);
// Works in place.
void unfilter_row(Filter filter, uint8_t* row, const uint8_t* above, size_t bytes, size_t step);

} // namespace fragbake
