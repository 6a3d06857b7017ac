#pragma once

#include "kernel/value.hpp"

namespace fragbake {

// The numbers of a vector, matrix or array uniform. Vectors of three and four may be written as colours.
std::vector<Quantity> parse_uniform_numbers(const UniformShape& shape, const std::string& text,
                                            const AssetSource& source);

} // namespace fragbake
