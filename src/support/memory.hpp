#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace fragbake {

using Buffer = std::shared_ptr<uint8_t[]>;

// Uninitialised bytes. Large blocks are recycled, since page faults on fresh memory cost more than most
// of what is then done with it.
Buffer allocate(size_t bytes);

} // namespace fragbake
