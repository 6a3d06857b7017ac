#pragma once

#include "codec/png/rows.hpp"

namespace fragbake {

// Where an image's compressed bytes will come from, judged by how much each row differs from the one above.
class Detail {
public:
    explicit Detail(const Image& pixels);

    [[nodiscard]] double share_in(int first, int end) const;
    // The row that has this share of the detail above it.
    [[nodiscard]] int row_at(double share) const;

private:
    std::vector<double> above_;
};

// Strips of rows, from where the detail is.
struct Sample {
    const PngRows& rows;
    int strip = 1;
    std::vector<int> starts{};
    double share = 0; // of the detail

    [[nodiscard]] std::vector<uint8_t> filtered(std::optional<Filter> filter) const;
};

// About one row in `fraction`.
Sample sample_of(const PngRows& rows, const Detail& detail, int fraction);

} // namespace fragbake
