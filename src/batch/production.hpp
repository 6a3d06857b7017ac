#pragma once

#include "assets/atlas.hpp"
#include "batch/tasks.hpp"
#include "batch/writing.hpp"
#include "render/bake.hpp"

namespace fragbake {

// A result that is ready to be written.
struct Product {
    std::vector<OutputFile> files{};
    std::vector<Finding> findings{};
    std::optional<Grid> new_grid{}; // if the chain laid the grid out anew
    bool hidden_color_counts = false;
};

// One input, decoded and analysed once for all the results that are wanted of it. Thread-safe.
class Production {
public:
    Production(const Tasks& tasks, const Input& input, std::string bytes, const std::vector<size_t>& results);

    Product make(Gpu* gpu, size_t result);

    [[nodiscard]] size_t pixel_count() const { return subject_.picture.raster.size().area(); }

private:
    Result bake_variant(Gpu* gpu, size_t variant, const FileType& type);
    Result bake_sheet(Gpu* gpu, const FileType& type);
    std::string encode(const Baked& baked, const FileType& type);

    const Tasks& tasks_;
    const Input& input_;
    std::map<size_t, std::shared_ptr<Recipe>> recipes_; // by variant
    std::map<size_t, std::exception_ptr> unbound_;      // the variants whose sidecars failed
    std::optional<Atlas> atlas_;
    Subject subject_;
    std::optional<Encoder> encoder_;
    Memo<std::string, std::string> encoded_{16};
};

} // namespace fragbake
