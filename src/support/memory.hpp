#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace fragbake {

using Buffer = std::shared_ptr<uint8_t[]>;

// Uninitialised bytes. Large blocks are recycled, since page faults on fresh memory cost more than most
// of what is then done with it.
Buffer allocate(size_t bytes);

// Zeroes bytes that came from `allocate`. A vast stretch takes no memory until it is written to, so a file
// that only claims to be vast is still refused cheaply.
void fill_with_zeros(uint8_t* start, size_t bytes);

} // namespace fragbake
