#include "batch/collisions.hpp"
#include "batch/depfile.hpp"
#include "batch/schedule.hpp"
#include "batch/writing.hpp"
#include "cli/commands.hpp"
#include "cli/preview.hpp"
#include "cli/report.hpp"
#include "cli/terminal.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

#include <spdlog/spdlog.h>

namespace fragbake {
namespace {

// Tells the user about results as they finish.
class Narrator {
public:
    Narrator(const BakeOptions& options, bool owns_stdout) : options_(options), owns_stdout_(owns_stdout) {}

    void begin(size_t results) { progress_.start(options_.run.dry_run ? 0 : results); }

    void tell(const Outcome& outcome) {
        ++counts_[outcome.status];
        const std::string& output = outcome.outputs[0];
        const std::string input = outcome.input == "-"    ? "standard input"
                                  : outcome.input.empty() ? output
                                                          : outcome.input;
        if (options_.explain && !outcome.reason.empty())
            answer(fmt::format("{}: {}", output, outcome.reason), options_.run.dry_run);
        for (const Finding& finding : outcome.findings)
            if (is_news(finding.weight == Finding::Weight::once_a_run ? "cut off" : input + finding.message))
                say(spdlog::level::warn, input + ": " + finding.message);
        if (outcome.new_grid && is_news(to_string(*outcome.new_grid)))
            answer("the new grid is " + to_string(*outcome.new_grid));

        if (outcome.status == Status::failed && is_news(input + outcome.error))
            say(spdlog::level::err, input + ": " + outcome.error);
        else if (outcome.status == Status::differs)
            answer(output + ": " + outcome.error);
        else if (outcome.status == Status::planned)
            answer(join(outcome.outputs, "\n"));
        else if (outcome.status == Status::written && spdlog::should_log(spdlog::level::debug))
            say(spdlog::level::debug, "wrote " + output);
        progress_.advance();
    }

    // Returns whether all is well.
    bool conclude(double seconds) {
        std::vector<std::string> parts;
        for (const auto& [status, word] : {std::pair(Status::written, "written"),
                                           {Status::skipped, "up to date"},
                                           {Status::differs, "out of date"},
                                           {Status::failed, "failed"}})
            if (counts_[status] > 0)
                parts.push_back(fmt::format("{} {}", counts_[status], word));
        const bool well = counts_[Status::failed] + counts_[Status::differs] == 0;
        // A build log hears of a run only if something is amiss.
        if (!options_.run.dry_run && !parts.empty())
            say(is_terminal(stderr) || !well ? spdlog::level::info : spdlog::level::debug,
                fmt::format("{} in {:.2f} s", join(parts, ", "), seconds));
        return well;
    }

private:
    bool is_news(const std::string& topic) { return told_.insert(hash_of(topic)).second; }

    void say(spdlog::level::level_enum level, const std::string& message) {
        progress_.hide();
        spdlog::log(level, "{}", message);
    }

    // A result of the call goes to standard output, unless something else does.
    void answer(const std::string& text, bool aside = false) {
        if (aside || !owns_stdout_)
            return say(spdlog::level::info, text);
        progress_.hide();
        fmt::print("{}\n", text);
    }

    const BakeOptions& options_;
    bool owns_stdout_;
    ProgressBar progress_;
    std::map<Status, size_t> counts_;
    std::set<uint64_t> told_;
};

// Writes what a build tool reads, and leaves the times of its targets as it needs them.
void tell_build_tool(const BakeOptions& options, const std::vector<Tasks>& jobs,
                     const std::vector<Outcome>& outcomes, bool well) {
    std::vector<std::string> outputs;
    std::vector<std::string> current;
    for (const Outcome& outcome : outcomes) {
        if (outcome.outputs[0].empty() || outcome.outputs[0] == "-")
            continue;
        std::ranges::copy(outcome.outputs, std::back_inserter(outputs));
        if (options.run.touch_skipped &&
            (outcome.status == Status::written || outcome.status == Status::skipped))
            std::ranges::copy(outcome.outputs, std::back_inserter(current));
    }
    if (!options.depfile.empty())
        write_file(options.depfile, depfile_text(jobs, outputs, options.stamp));
    if (!options.stamp.empty() && well) {
        write_file(options.stamp, "");
        current.push_back(options.stamp);
    }
    touch_past_folders(jobs, current);
}

void check_call(const std::vector<Job>& jobs, const BakeOptions& options) {
    if (options.explain && !options.run.incremental)
        fail("--explain says why an incremental run bakes a result again, so it needs --incremental");
    if (options.tolerance && !options.run.check)
        fail("--tolerance is what --check allows, so it needs --check; a swap takes tolerance=N");
    if (options.run.dry_run && options.run.check)
        fail("--check bakes each result and --dry-run bakes none; give one");
    if (std::ranges::count(jobs, "-", &Job::output) == 0 || options.run.dry_run)
        return;
    if (options.run.check)
        fail("--check compares results with their files, so it cannot go with -o -");
    if (is_terminal(stdout))
        fail("-o -: standard output is a terminal; redirect it, or name a file");
}

} // namespace

int bake_command(const std::vector<Job>& jobs, BakeOptions options) {
    const auto start = std::chrono::steady_clock::now();
    check_call(jobs, options);
    options.run.tolerance = options.tolerance.value_or(options.run.tolerance);
    options.run.touch_skipped = !options.depfile.empty() && options.stamp.empty() && !options.run.check;
    std::vector<std::string> extras{options.depfile, options.stamp, options.report, options.preview};
    std::erase(extras, "");

    std::vector<Tasks> scheduled = schedule_jobs(jobs);
    check_outputs(scheduled, extras);

    const bool streams = std::ranges::count(jobs, "-", &Job::output) + std::ranges::count(extras, "-") > 0;
    Narrator narrator(options, !streams || options.run.dry_run);
    RunSummary summary;
    const auto finished = [&](const Outcome& outcome) {
        narrator.tell(outcome);
        if (!extras.empty())
            summary.outcomes.push_back(outcome);
    };
    summary.renderer =
        run_jobs(scheduled, options.run, {[&](size_t results) { narrator.begin(results); }, finished});
    summary.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    const bool well = narrator.conclude(summary.seconds);

    std::ranges::sort(summary.outcomes, {}, &Outcome::order);
    try {
        if (!options.report.empty())
            write_file(options.report, report_json(summary));
        if (!options.preview.empty() && !options.run.dry_run)
            write_file(options.preview, preview_html(summary));
        if (!options.run.dry_run)
            tell_build_tool(options, scheduled, summary.outcomes, well);
    } catch (const Error& error) {
        spdlog::error("{}", error.what());
        return exit_file_failed;
    }
    return well ? exit_done : exit_file_failed;
}

} // namespace fragbake
