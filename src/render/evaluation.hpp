#pragma once

#include "chain/plan.hpp"
#include "gl/gpu.hpp"
#include "image/frames.hpp"
#include "render/stage_runner.hpp"

namespace fragbake {

// What the frames of one file share while they are baked.
struct FileFacts {
    Size sheet{};
    Depth depth = Depth::u8;             // of the result
    bool unbounded = false;              // the file holds floats, which may lie outside 0..1
    std::vector<bool> counted{};         // if not empty, which pixels statistics take in
    std::vector<Statistic> statistics{}; // the plan's, as far as they are known
};

// Computes a plan's values for one frame. Each is made when it is first read, and let go after the last.
class Evaluation {
public:
    Evaluation(Gpu* gpu, std::shared_ptr<const Plan> plan, Image input, Frame frame, const FileFacts& facts);

    // Measures the input's distances now instead of when they are read. That needs no draw.
    void scan_ahead();
    // This frame's part of a Reduce node.
    Statistic statistic(NodeId reduce);
    Image result();

    [[nodiscard]] const Plan& plan() const { return *plan_; }

private:
    Image read(NodeId id);
    Image compute(NodeId id);
    StageJob prepare(NodeId id);
    [[nodiscard]] bool is_only_result(NodeId id) const;
    [[nodiscard]] Format format_of(NodeId id) const;
    [[nodiscard]] bool is_streamed(const Link& link) const;
    [[nodiscard]] Image place(const Image& image, const Node& node) const;

    Gpu* gpu_;
    std::shared_ptr<const Plan> plan_;
    Image input_;
    Frame frame_;
    const FileFacts& facts_;
    std::vector<Image> values_;
    std::vector<int> readers_left_;
};

} // namespace fragbake
