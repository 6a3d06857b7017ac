#pragma once

#include "assets/atlas.hpp"

namespace fragbake {

Atlas parse_json_atlas(const std::string& text, Size sheet);
Atlas parse_sparrow_atlas(const std::string& text, Size sheet);

// Any coordinate or size of a frame. The bound keeps sums from overflowing.
int atlas_number(double value, std::string_view name);

// Refuses a frame that lies outside the sheet or outside its own untrimmed size.
Frame checked_frame(Frame frame, Size sheet);

} // namespace fragbake
