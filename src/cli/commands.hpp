#pragma once

#include "batch/job.hpp"
#include "batch/runner.hpp"

namespace fragbake {

// What each command does once its arguments are parsed. Each returns the exit code, and throws an Error if
// the call itself is wrong.

constexpr int exit_done = 0;
constexpr int exit_file_failed = 1; // or a check found a difference
constexpr int exit_wrong_call = 2;
constexpr int exit_no_context = 3;

// For `run` and `build`.
struct BakeOptions {
    RunOptions run{};
    bool explain = false;
    std::optional<double> tolerance{};
    std::string depfile{};
    std::string stamp{};
    std::string report{};
    std::string preview{};
};
int bake_command(const std::vector<Job>& jobs, BakeOptions options);

struct PassesOptions {
    std::string name{};
    bool json = false;
    bool markdown = false;
};
int passes_command(const PassesOptions& options);

int presets_command(const std::string& name);

struct PaletteOptions {
    std::vector<std::string> inputs{};
    std::vector<std::string> excludes{};
    std::string output{};
    std::string check{};
};
int palette_command(const PaletteOptions& options);

struct DiffOptions {
    std::string first{};
    std::string second{};
    double tolerance = 0;
    std::string output{};
};
int diff_command(const DiffOptions& options);

int doctor_command(const std::string& device);

} // namespace fragbake
