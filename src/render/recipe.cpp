#include "render/recipe.hpp"

#include "render/stage_runner.hpp"
#include "support/error.hpp"

#include <cmath>

namespace fragbake {
namespace {

size_t largest_area_in(const Graph& graph) {
    size_t largest = 0;
    for (const Node& node : graph.nodes)
        if (!std::holds_alternative<ReadAsset>(node.operation))
            largest = std::max(largest, node.size.area());
    return largest;
}

} // namespace

Recipe::Recipe(std::vector<Pass> passes, Fusion fusion)
    : passes_(std::move(passes)), fusion_(fusion),
      general_(std::make_shared<Plan>(make_plan(lower(passes_, {}), fusion))) {}

std::shared_ptr<const Plan> Recipe::plan_for(const Canvas& canvas) {
    if (general_->color_only)
        return general_;
    return plans_.get(canvas,
                      [&] { return std::make_shared<Plan>(make_plan(lower(passes_, canvas), fusion_)); });
}

size_t Recipe::largest_area(size_t input_area) const {
    if (largest_area_in(general_->graph) <= Canvas().frame.area())
        return input_area;
    const int side = std::max(1, int(std::sqrt(input_area)));
    try {
        return largest_area_in(lower(passes_, {{side, side}, {side, side}}));
    } catch (const Error&) {
        return input_area; // The real size gets its own verdict.
    }
}

void Recipe::compile(Gpu& gpu) const {
    for (const auto& [id, stage] : general_->stages)
        compile_stage(gpu, stage);
}

} // namespace fragbake
