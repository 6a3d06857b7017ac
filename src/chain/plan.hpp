#pragma once

#include "chain/stage.hpp"

namespace fragbake {

// A graph, with the decision which of its values are drawn into images and which are only inlined.
struct Plan {
    Graph graph{};
    std::map<NodeId, Stage> stages{}; // of the nodes that a shader draws
    std::vector<int> readers{};       // for each node, how many operations read its image
    std::vector<NodeId> statistics{}; // those that kernels read, in order
    bool color_only = false;          // each pixel's result follows from its own colour alone
};

enum class Fusion { on, off };

Plan make_plan(Graph graph, Fusion fusion = Fusion::on);

} // namespace fragbake
