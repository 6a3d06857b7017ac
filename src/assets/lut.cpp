#include "assets/lut.hpp"

#include "assets/asset_file.hpp"
#include "codec/file_types.hpp"
#include "image/convert.hpp"
#include "support/files.hpp"

#include <algorithm>
#include <cmath>

namespace fragbake {
namespace {

// The limits of the .cube specification.
constexpr int longest_curve = 65536;
constexpr int largest_cube = 256;

using Fields = std::span<const std::string_view>;

struct Domain {
    int line = 0; // 0 if the file states none
    Vec4 least{0, 0, 0, 0};
    Vec4 most{1, 1, 1, 1};
};

struct CubeHeader {
    int curve_size = 0;
    int cube_size = 0;
    int size_line = 0;
    Domain input{};  // IRIDAS: DOMAIN_MIN and DOMAIN_MAX
    Domain curves{}; // Resolve: LUT_1D_INPUT_RANGE
    Domain cube{};   // Resolve: LUT_3D_INPUT_RANGE
};

Fields expect(Fields numbers, size_t count) {
    if (numbers.size() != count)
        fail("expected {}, not {}", counted(count, "number"), numbers.size());
    return numbers;
}

Vec4 parse_rgb(Fields numbers, float alpha) {
    expect(numbers, 3);
    return {float(parse_number(numbers[0])), float(parse_number(numbers[1])), float(parse_number(numbers[2])),
            alpha};
}

Domain parse_range(int line, Fields numbers) {
    const auto least = float(parse_number(expect(numbers, 2)[0]));
    const auto most = float(parse_number(numbers[1]));
    return {line, {least, least, least, 0}, {most, most, most, 1}};
}

void parse_keyword(CubeHeader& header, int line, std::string_view word, Fields numbers) {
    const std::string keyword = lowercase(word);
    if (keyword == "lut_1d_size") {
        header.curve_size = parse_integer(expect(numbers, 1)[0], 2, longest_curve);
        header.size_line = line;
    } else if (keyword == "lut_3d_size") {
        header.cube_size = parse_integer(expect(numbers, 1)[0], 2, largest_cube);
        header.size_line = line;
    } else if (keyword == "domain_min") {
        header.input = {line, parse_rgb(numbers, 0), header.input.most};
    } else if (keyword == "domain_max") {
        header.input = {line, header.input.least, parse_rgb(numbers, 1)};
    } else if (keyword == "lut_1d_input_range") {
        header.curves = parse_range(line, numbers);
    } else if (keyword == "lut_3d_input_range") {
        header.cube = parse_range(line, numbers);
    } else if (keyword.ends_with("_video_range")) {
        fail("{} is not supported; export the LUT for full range", word);
    } else if (keyword != "title") {
        fail("'{}' is not a number or a keyword{}", word,
             suggestion(word, {"title", "lut_1d_size", "lut_3d_size", "domain_min", "domain_max",
                               "lut_1d_input_range", "lut_3d_input_range"}));
    }
}

// The first of the `domains` that the file states holds.
LutTable make_table(int size, std::span<const Vec4> entries, std::initializer_list<Domain> domains) {
    if (size == 0)
        return {};
    const auto* stated = std::ranges::find_if(domains, &Domain::line);
    const Domain domain = stated == domains.end() ? Domain{} : *stated;
    for (size_t c = 0; c < 3; ++c)
        if (domain.least[c] >= domain.most[c])
            fail_at(domain.line, "the input range must rise, but runs from {} to {}", domain.least[c],
                    domain.most[c]);
    return {size, domain.least, domain.most, {entries.begin(), entries.end()}};
}

Lut parse_cube(const std::string& text) {
    CubeHeader header;
    std::vector<Vec4> entries;
    for (const Line& line : content_lines(text))
        on_line(line.number, [&] {
            const auto fields = words(line.text);
            if (line.text.find_first_of("+-.0123456789") == 0)
                entries.push_back(parse_rgb(fields, 1));
            else
                parse_keyword(header, line.number, fields[0], Fields(fields).subspan(1));
        });
    if (header.size_line == 0)
        fail("it has no LUT_3D_SIZE or LUT_1D_SIZE");
    const size_t declared =
        header.curve_size + size_t(header.cube_size) * header.cube_size * header.cube_size;
    if (entries.size() != declared)
        fail_at(header.size_line, "its size calls for {} rows, but it holds {}", declared, entries.size());

    const auto curves = std::span(entries).first(header.curve_size);
    const auto cube = std::span(entries).subspan(header.curve_size);
    // Without curves the cube takes the input, whichever keyword gives that range.
    return {make_table(header.curve_size, curves, {header.curves, header.input}),
            curves.empty() ? make_table(header.cube_size, cube, {header.cube, header.input, header.curves})
                           : make_table(header.cube_size, cube, {header.cube})};
}

// The cube that an image holds as square tiles, one for each level of blue.
std::vector<Vec4> untiled(const Image& colors, int size) {
    const int across = colors.size.width / size;
    std::vector<Vec4> cube;
    for (int blue = 0; blue < size; ++blue)
        for (int green = 0; green < size; ++green)
            std::copy_n(colors.at<Vec4>(blue % across * size, blue / across * size + green), size,
                        std::back_inserter(cube));
    return cube;
}

// How much the colours jump along green and blue, which is least when a cube is read the right way.
double roughness(std::span<const Vec4> cube, size_t size) {
    double sum = 0;
    for (const size_t step : {size, size * size})
        for (size_t i = 0; i < cube.size(); ++i)
            for (size_t c = 0; c < 3 && i / step % size > 0; ++c)
                sum += std::pow(cube[i][c] - cube[i - step][c], 2);
    return sum;
}

// A Hald image of level n is n³ pixels square, and lists a cube of n² a side in reading order. Game engines
// use tiles instead, in a square of that very size or in a strip.
Lut parse_image_lut(std::string_view bytes) {
    const Image image = decode_still(bytes);
    const auto size = int(std::lround(std::cbrt(image.size.area())));
    if (size < 2 || size > largest_cube || size_t(size) * size * size != image.size.area() ||
        image.size.width % size != 0 || image.size.height % size != 0)
        fail("it is {}, but a LUT image is a Hald image or square tiles, such as 64x64, 512x512 or 256x16",
             to_string(image.size));
    const Image colors = convert(image, rgba_float);
    std::vector<Vec4> tiles = untiled(colors, size);
    const bool hald =
        image.size.width == image.size.height && roughness(colors.as<Vec4>(), size) <= roughness(tiles, size);
    return {.cube = make_table(size, hald ? colors.as<Vec4>() : std::span(tiles), {})};
}

} // namespace

Lut load_lut(const std::string& path, const AssetSource& source) {
    return read_asset(resolve(source.base, path), source, [&](const std::string& bytes) {
        if (file_type_of(path) != nullptr)
            return parse_image_lut(bytes);
        if (extension_of(path) != "cube")
            fail("a LUT is a .cube file or an image");
        return parse_cube(as_text(bytes));
    });
}

} // namespace fragbake
