#include "render/bake.hpp"

#include "image/convert.hpp"
#include "render/evaluation.hpp"
#include "render/packing.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

#include <map>
#include <unordered_map>

namespace fragbake {
namespace {

using Frames = std::vector<Frame>;

// One recipe on one image, frame by frame. No pass knows about frames: each is an image of its own.
struct FrameRun {
    Gpu* gpu;
    Recipe& recipe;
    Image sheet;
    Frames frames;
    bool pixel_art;
    FileFacts facts;
    bool animated = false;
    std::optional<Evaluation> only{}; // of a single frame, which can keep its values from round to round
    std::vector<size_t> twins{};      // for each frame, the first one with the same result
    std::mutex mutex{};

    [[nodiscard]] std::shared_ptr<const Plan> plan_for(const Frame& frame) const {
        // An animation's frames are stacked only in memory, so `fit=stretch` spans one of them.
        return recipe.plan_for({frame.size, animated ? frame.size : sheet.size, pixel_art});
    }

    // Tile sheets are full of empty and repeated cells. Equal frames give equal results, unless a second
    // image is cut into frames too.
    void find_twins(const Plan& plan) {
        constexpr size_t small = size_t{128} * 128;
        const auto places = [](const Node& node) { return std::holds_alternative<Place>(node.operation); };
        const bool possible = frames.size() > 1 && frames[0].size.area() <= small &&
                              std::ranges::none_of(plan.graph.nodes, places);
        std::unordered_map<std::string_view, std::pair<size_t, Image>> seen;
        for (size_t i = 0; i < frames.size(); ++i) {
            const Image image =
                possible && frames[i].size == frames[0].size ? extract(sheet, frames[i]) : Image();
            twins.push_back(image.empty() ? i : seen.try_emplace(image.view(), i, image).first->second.first);
        }
    }

    [[nodiscard]] Evaluation evaluation_of(size_t i) const {
        return {gpu, plan_for(frames[i]), extract(sheet, frames[i]), frames[i], facts};
    }

    // Tiny frames go in batches, so that one worker measures while another has the context to itself.
    [[nodiscard]] size_t batch_size() const {
        constexpr size_t tiny = size_t{32} * 32;
        const auto is_tiny = [](const Frame& frame) { return frame.size.area() <= tiny; };
        return recipe.draws() && std::ranges::all_of(frames, is_tiny) && recipe.largest_area(tiny) <= 4 * tiny
                   ? 32
                   : 1;
    }

    void for_each_frame(const std::function<void(size_t, Evaluation&)>& work) {
        if (frames.size() == 1)
            return work(0, only ? *only : only.emplace(evaluation_of(0)));
        const size_t batch = batch_size();
        parallel_for((frames.size() + batch - 1) / batch, [&](size_t number) {
            std::map<size_t, Evaluation> evaluations;
            for (size_t i = number * batch; i < std::min(frames.size(), (number + 1) * batch); ++i)
                if (twins[i] == i)
                    evaluations.emplace(i, evaluation_of(i));
            const auto finish = [&] {
                for (auto& [i, evaluation] : evaluations)
                    work(i, evaluation);
            };
            if (evaluations.size() < 2)
                return finish();
            for (auto& [i, evaluation] : evaluations)
                evaluation.scan_ahead();
            gpu->in_one_turn(finish);
        });
    }

    void accumulate(Statistic& total, Evaluation& evaluation, NodeId reduce) {
        const Statistic part = evaluation.statistic(reduce);
        const std::lock_guard lock(mutex);
        total = merged(total, part);
    }

    // A statistic covers the whole file, so each that a kernel reads takes a round of its own first.
    std::vector<Image> run(Result& result) {
        const std::shared_ptr<const Plan> first = plan_for(frames.at(0));
        find_twins(*first);
        for (size_t round = 0; round < first->statistics.size(); ++round) {
            Statistic total;
            for_each_frame([&](size_t, Evaluation& frame) {
                accumulate(total, frame, frame.plan().statistics.at(round));
            });
            facts.statistics.push_back(total);
        }

        const std::vector<Probe>& probes = first->graph.probes;
        std::vector<Statistic> probed(probes.size());
        std::vector<Image> images(frames.size());
        for_each_frame([&](size_t i, Evaluation& frame) {
            for (size_t k = 0; k < probes.size(); ++k)
                accumulate(probed[k], frame, frame.plan().graph.probes.at(k).statistic);
            images[i] = frame.result();
        });
        for (size_t i = 0; i < frames.size(); ++i)
            images[i] = images[twins[i]];
        for (size_t k = 0; k < probes.size(); ++k)
            if (const auto finding = probes[k].judge(probed[k]))
                result.findings.push_back(*finding);
        result.baked.data = first->graph.nodes[first->graph.output].data;
        result.fills_hidden = std::ranges::any_of(first->graph.nodes, [](const Node& node) {
            return std::holds_alternative<TakeNearest>(node.operation);
        });
        result.baked.palette = first->graph.palette;
        return images;
    }
};

// What lies outside every frame is copied, except into grey data, where it would mean nothing.
Image background_for(const Image& sheet, Format format) {
    Image background = blank_image(sheet.size, format);
    if (format.channels > 1)
        convert_pixels(sheet.row(0), sheet.format, background.row(0), format, sheet.size.area());
    return background;
}

Image assemble_grid(const std::vector<Image>& images, const Image& sheet, Grid& grid) {
    const Size cells = cells_of(grid, sheet.size);
    const bool same_layout = std::exchange(grid.cell, images[0].size) == images[0].size;
    Image assembled = same_layout ? background_for(sheet, images[0].format)
                                  : blank_image(sheet_size(grid, cells), images[0].format);
    const Frames frames = frames_of(grid, cells);
    for (size_t i = 0; i < frames.size(); ++i)
        insert(images[i], frames[i], assembled);
    return assembled;
}

Image assemble(const std::vector<Image>& images, const Image& sheet, Result& result) {
    if (auto* grid = std::get_if<Grid>(&result.framing))
        return assemble_grid(images, sheet, *grid);
    if (auto* frames = std::get_if<Frames>(&result.framing)) {
        PackedSheet packed =
            pack_results(images, *frames, background_for(sheet, images[0].format), result.baked.data);
        *frames = std::move(packed.frames);
        return packed.image;
    }
    return images.size() == 1 ? images[0] : join_images(images, 1);
}

Frames frames_in(const Subject& subject) {
    const Size sheet = subject.picture.raster.size();
    if (const auto* frames = std::get_if<Frames>(&subject.framing))
        return *frames;
    const auto* declared = std::get_if<Grid>(&subject.framing);
    const Grid grid = declared != nullptr ? *declared : Grid{subject.picture.frame_size()};
    return frames_of(grid, cells_of(grid, sheet));
}

} // namespace

Subject analyse(Picture picture, Framing framing, const std::vector<const Recipe*>& recipes) {
    Subject subject{std::move(picture), std::move(framing)};
    const Raster& raster = subject.picture.raster;
    if (subject.picture.animation && subject.framing.index() != 0)
        fail("an animation brings its own frames, so it takes no --grid or --atlas");
    if (const auto* grid = std::get_if<Grid>(&subject.framing))
        cells_of(*grid, raster.size());

    const auto some = [&](auto test) {
        return std::ranges::any_of(recipes, [&](const Recipe* recipe) {
            return !recipe->is_empty() && test(*recipe->general_plan());
        });
    };
    constexpr size_t most_colors = 65536;
    if (raster.indexed())
        subject.table = raster;
    else if (raster.pixels.format.depth == Depth::u8 &&
             some([](const Plan& plan) { return plan.color_only; }))
        subject.table = distinct_colors(raster.pixels, most_colors).value_or(Raster{});

    if (raster.indexed() &&
        some([](const Plan& plan) { return !plan.statistics.empty() || !plan.graph.probes.empty(); }))
        subject.used = used_colors(raster);
    if (some([&](const Plan& plan) { return !plan.color_only || !subject.table.indexed(); }))
        subject.pixels = flatten(raster);
    // In a plan that reads colour only, the pass that asked is not needed for the result.
    if (some([](const Plan& plan) { return plan.graph.depends_on_pixel_art && !plan.color_only; }))
        subject.pixel_art = is_pixel_art(subject.pixels);
    // If the table says it all, the decoded pixels' memory can serve the encoder instead.
    if (subject.pixels.empty() && !raster.indexed() && std::ranges::none_of(recipes, &Recipe::is_empty))
        subject.picture.raster.pixels.bytes.reset();
    return subject;
}

Result bake(Gpu* gpu, Recipe& recipe, const Subject& subject, std::optional<Depth> depth) {
    const Raster& source = subject.picture.raster;
    const Format stored = source.values().format;
    FileFacts facts{source.size(), depth.value_or(stored.depth), stored.depth == Depth::f32};
    Result result{{source, subject.picture.animation}, subject.framing};
    Raster& baked = result.baked.raster;

    if (recipe.is_empty()) {
        (source.indexed() ? baked.colors : baked.pixels) =
            convert(source.values(), {stored.channels, facts.depth});
    } else if (!recipe.general_plan()->color_only) {
        FrameRun run{gpu,
                     recipe,
                     subject.pixels,
                     frames_in(subject),
                     subject.pixel_art,
                     facts,
                     subject.picture.animation.has_value()};
        baked = {assemble(run.run(result), subject.pixels, result)};
    } else if (subject.table.indexed()) {
        const Image& colors = subject.table.colors;
        facts.counted = subject.used;
        baked = {subject.table.pixels,
                 FrameRun{gpu, recipe, colors, {frame_at(whole(colors.size))}, false, facts}.run(result)[0]};
    } else {
        baked = {FrameRun{gpu, recipe, subject.pixels, {frame_at(whole(source.size()))}, false, facts}.run(
            result)[0]};
    }
    return result;
}

} // namespace fragbake
