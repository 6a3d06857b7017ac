#include "render/evaluation.hpp"

#include "image/convert.hpp"
#include "support/error.hpp"

#include <limits>

namespace fragbake {
namespace {

float levels_of(Depth depth) {
    return depth == Depth::u8 ? 255.0F : depth == Depth::u16 ? 65535.0F : 0.0F;
}

} // namespace

Evaluation::Evaluation(Gpu* gpu, std::shared_ptr<const Plan> plan, Image input, Frame frame,
                       const FileFacts& facts)
    : gpu_(gpu), plan_(std::move(plan)), input_(std::move(input)), frame_(frame), facts_(facts),
      values_(plan_->readers.size()), readers_left_(plan_->readers) {}

void Evaluation::scan_ahead() {
    const std::vector<Node>& nodes = plan_->graph.nodes;
    for (NodeId id = 0; id < NodeId(nodes.size()); ++id)
        if (readers_left_[id] > 0 && std::holds_alternative<Measure>(nodes[id].operation) &&
            std::holds_alternative<ReadInput>(nodes[nodes[id].pixel].operation))
            values_[id] = compute(id);
}

Statistic Evaluation::statistic(NodeId reduce) {
    const Node& node = plan_->graph.nodes[reduce];
    return statistic_of(read(node.pixel), std::get<Reduce>(node.operation).left_out.value_or(Rect{}),
                        facts_.counted);
}

Image Evaluation::result() {
    return convert(read(plan_->graph.output), {format_of(plan_->graph.output).channels, facts_.depth});
}

Image Evaluation::read(NodeId id) {
    if (values_[id].empty())
        values_[id] = compute(id);
    return --readers_left_[id] > 0 ? values_[id] : std::exchange(values_[id], {});
}

bool Evaluation::is_only_result(NodeId id) const {
    return id == plan_->graph.output && plan_->readers[id] == 1;
}

// Values stay in float until the end.
Format Evaluation::format_of(NodeId id) const {
    return {plan_->graph.nodes[id].kind == Kind::image ? 4 : 1,
            is_only_result(id) ? facts_.depth : Depth::f32};
}

Image Evaluation::compute(NodeId id) {
    const Node& node = plan_->graph.nodes[id];
    if (plan_->stages.contains(id))
        return run_stage(*gpu_, prepare(id));
    if (const auto* asset = std::get_if<ReadAsset>(&node.operation))
        return asset->image;
    if (const auto* measure = std::get_if<Measure>(&node.operation))
        return signed_distance(read(node.pixel), measure->options);
    if (const auto* nearest = std::get_if<TakeNearest>(&node.operation))
        return nearest_visible(read(node.pixel), nearest->radius);
    if (const auto* filter = std::get_if<Resample>(&node.operation))
        return resample(read(node.pixel), filter->resampling, format_of(id), !facts_.unbounded);
    if (std::holds_alternative<Place>(node.operation))
        return place(read(node.pixel), node);
    return input_;
}

Image Evaluation::place(const Image& image, const Node& node) const {
    if (image.size == facts_.sheet && node.size == frame_.size)
        return extract(image, frame_);
    if (image.size != node.size)
        fail("{} is {}, but the {} is {}; add fit=stretch, fit=tile or fit=frame",
             std::get<Place>(node.operation).name, to_string(image.size),
             frame_.size == facts_.sheet ? "image" : "sheet is " + to_string(facts_.sheet) + " and a frame",
             to_string(node.size));
    return image;
}

// A large image that is read only once, and only near each pixel, need never exist whole.
bool Evaluation::is_streamed(const Link& link) const {
    constexpr size_t large = size_t{1} << 20;
    constexpr double near = 32;
    const auto stage = plan_->stages.find(link.node);
    return link.window && std::max(link.window->grow_x, link.window->grow_y) <= near &&
           plan_->readers[link.node] == 1 && plan_->graph.nodes[link.node].size.area() > large &&
           stage != plan_->stages.end() && !stage->second.pointwise && !stage->second.whole_frame;
}

StageJob Evaluation::prepare(NodeId id) {
    const Node& node = plan_->graph.nodes[id];
    const Stage& stage = plan_->stages.at(id);
    // A colour-only plan serves inputs of every size.
    StageJob job{stage, {}, stage.uniforms, plan_->color_only ? input_.size : node.size, format_of(id)};
    for (const StageInput& input : stage.inputs) {
        if (input.link && is_streamed(*input.link)) {
            const auto& inner = job.streamed[job.images.size()] =
                std::make_shared<StageJob>(prepare(input.link->node));
            job.images.push_back({inner->size, inner->format});
        } else {
            job.images.push_back(input.link ? read(input.link->node) : input.table);
        }
    }
    if (node.copies && node.kind == Kind::image && !is_only_result(id))
        job.format.depth = job.images.at(0).format.depth;
    for (const auto& [slot, reduce] : stage.statistics) {
        const Statistic& statistic =
            facts_.statistics.at(std::ranges::find(plan_->statistics, reduce) - plan_->statistics.begin());
        job.uniforms[slot] = {statistic.least, statistic.most, float(statistic.count)};
    }

    constexpr float any = std::numeric_limits<float>::max();
    job.uniforms[output_slot] = {levels_of(job.format.depth), facts_.unbounded ? -any : 0,
                                 facts_.unbounded ? any : 1};
    return job;
}

} // namespace fragbake
