#include "batch/production.hpp"

#include "support/error.hpp"
#include "support/parallel.hpp"

namespace fragbake {

Production::Production(const Tasks& tasks, const Input& input, std::string bytes,
                       const std::vector<size_t>& results)
    : tasks_(tasks), input_(input) {
    const Job& job = tasks.job;
    Picture picture = job.size ? Picture{{blank_image(*job.size, rgba8)}} : decode(std::exchange(bytes, {}));

    Sidecars sidecars{without_extension(input.path)};
    std::vector<const Recipe*> recipes;
    for (const size_t result : results) {
        for (auto [variant, end] = tasks.variants_of(result); variant < end; ++variant) {
            try {
                const BoundVariant& bound = tasks.bound[variant];
                recipes_[variant] =
                    !bound.per_input
                        ? bound.recipe
                        : std::make_shared<Recipe>(
                              bind_chain(tasks.variants[variant].chain, *tasks.library, &sidecars).passes);
                recipes.push_back(recipes_[variant].get());
            } catch (const Error&) {
                unbound_[variant] = std::current_exception();
            }
        }
    }

    Framing framing;
    if (job.grid)
        framing = *job.grid;
    if (!job.atlas.empty()) {
        const std::string path = tasks.atlas_of(input);
        atlas_ = parse_atlas(within(path, [&] { return read_file(path); }), path, picture.raster.size());
        framing = atlas_->frames;
    }
    subject_ = analyse(std::move(picture), std::move(framing), recipes);
    encoder_.emplace(subject_.picture, subject_.table, job.encoding);
}

Result Production::bake_variant(Gpu* gpu, size_t variant, const FileType& type) {
    if (const auto failure = unbound_.find(variant); failure != unbound_.end())
        std::rethrow_exception(failure->second);
    const std::optional<Depth> depth = tasks_.job.depth;
    if (depth > type.deepest)
        fail("a {} file cannot hold that --depth; choose another with --format", type.name);
    if (!depth && type.is_png() && subject_.picture.raster.values().format.depth == Depth::f32)
        fail("it holds floats or 32-bit numbers, which a png file cannot; add --depth 16 or --depth 8 to "
             "round and clamp them");
    Result result = bake(gpu, *recipes_.at(variant), subject_, depth);
    for (const Finding& finding : result.findings)
        if (finding.weight == Finding::Weight::failure)
            fail("{}", finding.message);
    return result;
}

Result Production::bake_sheet(Gpu* gpu, const FileType& type) {
    std::vector<Result> parts(tasks_.variants.size());
    parallel_for(parts.size(), [&](size_t variant) { parts[variant] = bake_variant(gpu, variant, type); });
    Result joined{{.data = parts[0].baked.data, .palette = parts[0].baked.palette}, parts[0].framing};
    std::vector<Image> cells;
    for (Result& part : parts) {
        const Picture picture{{flatten(std::exchange(part.baked.raster, {}))}, part.baked.animation};
        for (int frame = 0; frame < picture.frame_count(); ++frame)
            cells.push_back(crop(picture.raster.pixels, picture.frame(frame)));
        joined.fills_hidden |= part.fills_hidden;
        joined.findings.insert(joined.findings.end(), part.findings.begin(), part.findings.end());
    }
    if (cells.size() == 1 && tasks_.job.sheet_columns > 1)
        joined.findings.push_back(
            {Finding::Weight::warning,
             "--sheet joins variants or an animation's frames, and this is one picture"});
    // The parts are joined edge to edge, which continues a grid only if two margins make one spacing.
    if (const Grid* grid = std::get_if<Grid>(&joined.framing);
        grid != nullptr && cells.size() > 1 && grid->spacing != 2 * grid->margin) {
        joined.findings.push_back(
            {Finding::Weight::warning,
             fmt::format("the grid {} fits each part of the sheet, but not the whole", to_string(*grid))});
        joined.framing = {};
    }
    joined.baked.raster = {join_images(cells, tasks_.job.sheet_columns)};
    return joined;
}

// Variants that change none of this input's colours, or change them alike, are one and the same file.
std::string Production::encode(const Baked& baked, const FileType& type) {
    const auto make = [&] { return encoder_->encode(baked, type); };
    constexpr size_t largest_kept = size_t{1} << 24;
    if (tasks_.variants.size() == 1 || !baked.raster.indexed() || baked.palette ||
        pixel_count() > largest_kept)
        return make();
    return encoded_.get(fmt::format("{} {} {}", type.name, baked.data, baked.raster.colors.view()), make);
}

Product Production::make(Gpu* gpu, size_t result) {
    const Job& job = tasks_.job;
    const std::vector<std::string> paths = tasks_.outputs_of(input_, result);
    const FileType* type = output_type(job, paths[0]);
    if (type == nullptr)
        fail("{} has no image extension", paths[0]);

    Result baked = job.sheet_columns > 0 ? bake_sheet(gpu, *type) : bake_variant(gpu, result, *type);
    Product product{.findings = std::move(baked.findings),
                    .hidden_color_counts = baked.baked.data || baked.fills_hidden};
    product.files.push_back({paths[0], encode(baked.baked, *type)});
    if (atlas_)
        product.files.push_back(
            {paths[1], atlas_->rewrite(std::get<std::vector<Frame>>(baked.framing), file_name_of(paths[0]),
                                       baked.baked.raster.size())});
    if (const Grid* grid = std::get_if<Grid>(&baked.framing); grid != nullptr && *grid != job.grid)
        product.new_grid = *grid;
    return product;
}

} // namespace fragbake
