#pragma once

#include "chain/lowering/lower.hpp"
#include "chain/plan.hpp"
#include "gl/gpu.hpp"

namespace fragbake {

// A bound chain, and its plans for the sizes that it has met. Thread-safe.
class Recipe {
public:
    // Lowers the chain once, which finds every fault that does not depend on a picture.
    explicit Recipe(std::vector<Pass> passes, Fusion fusion = Fusion::on);

    // The plan for no picture in particular.
    [[nodiscard]] const std::shared_ptr<const Plan>& general_plan() const { return general_; }
    std::shared_ptr<const Plan> plan_for(const Canvas& canvas);

    // Whether it leaves every picture as it is.
    [[nodiscard]] bool is_empty() const { return passes_.empty(); }
    // Whether it needs OpenGL. Lowering keeps that the same for pictures of every size.
    [[nodiscard]] bool draws() const { return !general_->stages.empty(); }
    // About the most pixels that any step has, for an input of which only the number of pixels is known.
    [[nodiscard]] size_t largest_area(size_t input_area) const;
    // Brings compile errors forward.
    void compile(Gpu& gpu) const;

private:
    std::vector<Pass> passes_;
    Fusion fusion_;
    std::shared_ptr<const Plan> general_;
    Memo<Canvas, std::shared_ptr<const Plan>> plans_{16};
};

} // namespace fragbake
