#pragma once

#include "codec/picture.hpp"
#include "codec/png/rows.hpp"

namespace fragbake {

// Chooses by trying a sample of the rows. It never looks at the clock, so the bytes are reproducible.
DeflatePlan plan_deflate(const PngRows& rows, Compression compression);

} // namespace fragbake
