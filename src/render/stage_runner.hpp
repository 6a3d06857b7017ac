#pragma once

#include "chain/stage.hpp"
#include "gl/gpu.hpp"

namespace fragbake {

// A stage with everything that it reads.
struct StageJob {
    const Stage& stage;
    std::vector<Image> images; // one for each of the stage's inputs
    std::vector<Vec4> uniforms;
    Size size;
    Format format;
    // The inputs, by number, that are drawn piece by piece as they are read. Their images have no pixels.
    std::map<size_t, std::shared_ptr<const StageJob>> streamed{};
};

// Fails with the place in the user's file.
void compile_stage(Gpu& gpu, const Stage& stage);

// Draws an image of any size, in as many pieces as the driver needs.
Image run_stage(Gpu& gpu, const StageJob& job);

} // namespace fragbake
