#include "cli/preview.hpp"

#include "batch/machine.hpp"
#include "cli/thumbnail.hpp"
#include "codec/file_types.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

extern "C" {
#include <b64/cencode.h>
}
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace fragbake {
namespace {

using Json = nlohmann::json;

// These keep a page to about 45 MB, whatever was baked.
constexpr size_t most_results = 5000;
constexpr size_t bytes_for_all_pictures = size_t{32} << 20;
constexpr size_t bytes_for_one_picture = size_t{2} << 20;

std::string base64(std::string_view bytes) {
    std::string text(bytes.size() * 2 + 8, '\0');
    base64_encodestate state;
    base64_init_encodestate(&state);
    const int length = base64_encode_block(bytes.data(), int(bytes.size()), text.data(), &state);
    text.resize(length + base64_encode_blockend(&text[length], &state));
    std::erase(text, '\n');
    return text;
}

Json describe_picture(const std::string& path, size_t most_bytes, MemoryBudget& memory) {
    if (path.empty() || path == "-")
        return {{"absent", path.empty() ? "no picture" : "a stream cannot be shown"}};
    try {
        std::string file = read_file(path);
        const MemoryBudget::Share share(memory, 2 * decoded_size_guess(file));
        const Thumbnail thumbnail = thumbnail_of(std::move(file), most_bytes);
        return {{"url", fmt::format("data:{};base64,{}", thumbnail.media_type, base64(thumbnail.bytes))},
                {"bytes", thumbnail.bytes.size()},
                {"width", thumbnail.size.width},
                {"height", thumbnail.size.height},
                {"reduction", thumbnail.reduction},
                {"firstFrameOnly", thumbnail.first_frame_only}};
    } catch (const std::exception&) {
        return {{"absent", is_file(path) ? "cannot be read" : "missing"}};
    }
}

Json describe_pictures(const std::vector<std::string>& paths) {
    MemoryBudget memory(usable_memory() / 2);
    Json::array_t pictures(paths.size());
    std::vector<size_t> waiting(paths.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    // Those that had to be reduced get another try with the room that the small ones left, if that is worth
    // it.
    size_t room = bytes_for_all_pictures;
    for (size_t tried = 0; !waiting.empty();) {
        const size_t share = std::min(bytes_for_one_picture, room / waiting.size());
        if (share < 2 * std::exchange(tried, share))
            break;
        parallel_for(waiting.size(), [&](size_t i) {
            pictures[waiting[i]] = describe_picture(paths[waiting[i]], share, memory);
        });
        std::erase_if(waiting, [&](size_t number) {
            const bool done = pictures[number].value("reduction", 1) == 1;
            room -= done ? std::min(room, pictures[number].value("bytes", size_t{0})) : 0;
            return done;
        });
    }
    return pictures;
}

bool went_wrong(const Outcome* outcome) {
    return outcome->status == Status::failed || outcome->status == Status::differs;
}

// One row for each input of each job, with the failures before all else.
Json describe_run(const RunSummary& summary) {
    std::vector<const Outcome*> shown(summary.outcomes.size());
    std::ranges::transform(summary.outcomes, shown.begin(), [](const Outcome& outcome) { return &outcome; });
    std::stable_partition(shown.begin(), shown.end(), went_wrong);
    const auto failures = std::ranges::count_if(shown, went_wrong);
    shown.resize(std::min(shown.size(), most_results));

    std::vector<std::string> paths;
    std::map<std::string, size_t> numbers;
    const auto picture = [&](const std::string& path) {
        const auto [entry, is_new] = numbers.try_emplace(path, paths.size());
        if (is_new)
            paths.push_back(path);
        return entry->second;
    };
    Json rows = Json::array();
    std::map<std::pair<std::string, std::string>, size_t> row_numbers;
    for (const Outcome* outcome : shown) {
        const auto [row, is_new] = row_numbers.try_emplace({outcome->job, outcome->input}, rows.size());
        if (is_new)
            rows.push_back(
                {{"job", outcome->job}, {"input", outcome->input}, {"picture", picture(outcome->input)}});
        std::vector<std::string> warnings;
        for (const Finding& finding : outcome->findings)
            warnings.push_back(finding.message);
        // What a failed result left on disk is from some earlier run.
        rows[row->second]["results"].push_back(
            {{"output", outcome->outputs[0]},
             {"variant", outcome->variant},
             {"error", outcome->error},
             {"warnings", warnings},
             {"picture", picture(outcome->status == Status::failed ? "" : outcome->outputs[0])}});
    }
    return {{"total", summary.outcomes.size()},
            {"shown", shown.size()},
            {"failures", failures},
            {"rows", std::move(rows)},
            {"pictures", describe_pictures(paths)}};
}

} // namespace

std::string preview_html(const RunSummary& summary) {
    const std::string run = describe_run(summary).dump(-1, ' ', false, Json::error_handler_t::replace);
    // Without a "<", no file name can end the script element that holds the data.
    return replace_all(embedded_files().at("src/cli/preview.html"), "{{run}}",
                       replace_all(run, "<", "\\u003c"));
}

} // namespace fragbake
