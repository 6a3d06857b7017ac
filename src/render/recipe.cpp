#include "render/recipe.hpp"

#include "render/stage_runner.hpp"

namespace fragbake {

Recipe::Recipe(std::vector<Pass> passes, Fusion fusion)
    : passes_(std::move(passes)), fusion_(fusion),
      general_(std::make_shared<Plan>(make_plan(lower(passes_, {}), fusion))) {}

std::shared_ptr<const Plan> Recipe::plan_for(const Canvas& canvas) {
    if (general_->color_only)
        return general_;
    return plans_.get(canvas,
                      [&] { return std::make_shared<Plan>(make_plan(lower(passes_, canvas), fusion_)); });
}

void Recipe::compile(Gpu& gpu) const {
    for (const auto& [id, stage] : general_->stages)
        compile_stage(gpu, stage);
}

} // namespace fragbake
