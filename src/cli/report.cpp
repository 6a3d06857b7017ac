#include "cli/report.hpp"

#include <nlohmann/json.hpp>

namespace fragbake {
namespace {

using Json = nlohmann::ordered_json;

const char* word_for(Status status) {
    return status == Status::written                               ? "written"
           : status == Status::failed || status == Status::differs ? "failed"
                                                                   : "skipped";
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json describe(const Outcome& outcome) {
    Json warnings = Json::array();
    for (const Finding& finding : outcome.findings)
        warnings.push_back(finding.message);
    return {{"input", text_or_null(outcome.input)},
            {"output", outcome.outputs[0]},
            {"status", word_for(outcome.status)},
            {"error", text_or_null(outcome.error)},
            {"job", text_or_null(outcome.job)},
            {"variant", text_or_null(outcome.variant)},
            {"metadata", outcome.outputs.size() > 1 ? Json(outcome.outputs[1]) : Json()},
            {"reason", text_or_null(outcome.reason)},
            {"warnings", warnings},
            {"seconds", outcome.seconds}};
}

} // namespace

std::string report_json(const RunSummary& summary) {
    Json report{{"version", FRAGBAKE_VERSION},
                {"renderer", text_or_null(summary.renderer)},
                {"seconds", summary.seconds},
                {"written", 0},
                {"skipped", 0},
                {"failed", 0},
                {"results", Json::array()}};
    for (const Outcome& outcome : summary.outcomes) {
        Json& count = report[word_for(outcome.status)];
        count = count.get<size_t>() + 1;
        report["results"].push_back(describe(outcome));
    }
    // A file's name need not be UTF-8, and JSON must be.
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace fragbake
