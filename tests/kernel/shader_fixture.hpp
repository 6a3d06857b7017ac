#pragma once

#include "fixtures/baking.hpp"
#include "fixtures/folder.hpp"

namespace fragbake::test {

struct ShaderTest : testing::Test {
    Folder folder;

    [[nodiscard]] Image bake(const Image& image, const std::string& chain) const {
        return baked(image, chain, {.base = folder.path()});
    }

    // `rest` is the pass's other values, and whatever follows it in the chain.
    [[nodiscard]] Image shaded(const std::string& code, const Image& image,
                               const std::string& rest = "") const {
        folder.write("a.glsl", code);
        return bake(image, "shader file=a.glsl " + rest);
    }

    [[nodiscard]] std::function<void()> shading(const std::string& code, const std::string& rest = "") const {
        return [=, this] { static_cast<void>(shaded(code, pixels("000"), rest)); };
    }
};

} // namespace fragbake::test
