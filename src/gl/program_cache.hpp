#pragma once

#include <glad/gl.h>

#include <cstdint>

namespace fragbake {

// Linked programs, kept in the user's cache folder from run to run. Mesa has a cache of its own, but sets up
// its whole compiler before looking there, which is an eighth of a short run. Any failure here is just a
// miss.

// `sources` is the hash of the program's text.
bool load_cached_program(GLuint program, uint64_t sources);
void cache_program(GLuint program, uint64_t sources);

} // namespace fragbake
