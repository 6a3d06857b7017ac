#include "assets/atlas.hpp"

#include "support/error.hpp"

namespace fragbake {

Atlas parse_atlas(std::string_view /*bytes*/, const std::string& path, Size /*sheet*/) {
    fail("{}: atlases are not read yet", path);
}

} // namespace fragbake
