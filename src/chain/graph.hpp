#pragma once

#include "codec/encoder.hpp"
#include "image/distance.hpp"
#include "image/resample.hpp"
#include "image/sampling.hpp"
#include "image/statistic.hpp"
#include "kernel/dialects/foreign_shader.hpp"
#include "kernel/kernel.hpp"
#include "kernel/value.hpp"

#include <functional>
#include <map>
#include <variant>

namespace fragbake {

using NodeId = int;

// The part of an input that a rectangle of the output reads: the rectangle scaled, moved and then grown.
struct Window {
    double scale_x = 1;
    double scale_y = 1;
    double move_x = 0;
    double move_y = 0;
    double grow_x = 0;
    double grow_y = 0;
};

// An edge. Without a window it is read at the same pixel, and so can be fused.
struct Link {
    NodeId node = 0;
    std::optional<Window> window{};
};

// Compiled into the shader, so that the branches not taken cost nothing.
struct Constant {
    int value = 0;
};

using Argument = std::variant<Vec4, Constant, Table, Link>;
using Arguments = std::map<std::string, Argument, std::less<>>;

// The operations. All but Shade and RunShader are native, and work on `Node::pixel`.
struct ReadInput {};
struct ReadAsset {
    Image image;
};
// Checks that a second image fits the frame, or cuts this frame out of one that fits the sheet.
struct Place {
    std::string name;
};
struct Shade {
    std::shared_ptr<const Kernel> kernel;
    Arguments arguments{};
    int loops = 0;
    int iterations = 0; // at most, over all of them
};
struct SampledImage {
    NodeId node = 0;
    Sampling sampling{};
};
// A Godot or Shadertoy shader. It may read any pixel of its textures, so it is never fused.
struct RunShader {
    std::shared_ptr<const ForeignShader> shader;
    std::vector<Vec4> uniforms{};
    std::vector<SampledImage> textures{}; // one for each of its samplers
};
struct Measure {
    DistanceOptions options;
};
struct TakeNearest {
    float radius = 0;
};
struct Resample {
    Resampling resampling;
};
// Over the whole file, not one frame.
struct Reduce {
    std::optional<Rect> left_out{}; // of each frame
};

struct Node {
    std::variant<ReadInput, ReadAsset, Place, Shade, RunShader, Measure, TakeNearest, Resample, Reduce>
        operation{};
    NodeId pixel = 0; // the main input
    Kind kind = Kind::image;
    Size size{};
    bool data = false;    // its channels are independent, and not colours
    bool copies = false;  // it only moves pixels of `pixel`, so that one's depth is enough to hold it
    bool bounded = false; // clamped to 0..1, unless the file holds floats
};

// What a statistic says about a file.
struct Finding {
    enum class Weight { once_a_run, warning, failure };
    Weight weight = Weight::warning;
    std::string message;
};

struct Probe {
    NodeId statistic = 0;
    std::function<std::optional<Finding>(const Statistic&)> judge;
};

// Immutable values, each after those it reads. Node 0 is the input.
struct Graph {
    std::vector<Node> nodes{};
    NodeId output = 0;
    std::vector<Probe> probes{};
    std::optional<TargetPalette> palette{};
    bool depends_on_size = false;
    bool depends_on_pixel_art = false;
};

// The edges into a node.
std::vector<Link> links_of(const Node& node);

} // namespace fragbake
