#pragma once

#include "batch/inputs.hpp"
#include "batch/job.hpp"

namespace fragbake {

// Turns a job's `-o` into the path of each result.
class OutputNamer {
public:
    OutputNamer(const Job& job, const Variant& any_variant);

    [[nodiscard]] std::string path_for(const Input& input, const Variant& variant) const;
    // The folder that holds all results and nothing else, if `-o` names one.
    [[nodiscard]] const std::string& folder() const { return folder_; }

private:
    struct Part {
        std::string text;
        std::string placeholder; // follows the text, if not empty
    };
    std::vector<Part> parts_;
    std::string folder_;
    std::string format_;
};

} // namespace fragbake
