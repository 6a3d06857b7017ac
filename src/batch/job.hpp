#pragma once

#include "chain/variants.hpp"
#include "codec/encoder.hpp"
#include "render/layout.hpp"

namespace fragbake {

// What to bake: one `fragbake run`, or one [[job]] of a project.
struct Job {
    std::string name{};
    std::string base{}; // the folder that its paths are relative to
    std::vector<std::string> inputs{};
    std::vector<std::string> excludes{};
    std::optional<Size> size{};
    std::string output{};
    std::string format{};

    Chain chain{};
    Variables settings{};
    std::vector<Axis> axes{};
    Dependencies presets{};

    std::optional<Grid> grid{};
    std::string atlas{};
    int sheet_columns = 0;
    std::optional<Depth> depth{};
    EncodeOptions encoding{};
};

// One way to set part of a job. The command line and project files share this table.
struct JobOption {
    enum class Takes { one, one_each_time, words };
    std::string_view name;
    std::string_view value; // what help calls it
    std::string_view help;
    Takes takes;
    void (*apply)(Job& job, const std::vector<std::string>& words);
};

std::span<const JobOption> job_options();

// Refuses a job whose options contradict each other or leave something out.
void check_job(const Job& job);

// The format in which one of its outputs is written; null if the name is not an image's.
const FileType* output_type(const Job& job, const std::string& path);

} // namespace fragbake
