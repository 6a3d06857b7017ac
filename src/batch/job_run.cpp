#include "batch/job_run.hpp"

#include "batch/compare.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

#include <chrono>
#include <future>

namespace fragbake {
namespace {

// Runs `work` and returns what went wrong with it, if anything.
template <class Work>
std::string error_of(Work work) {
    try {
        work();
        return "";
    } catch (const std::bad_alloc&) {
        return "there is not enough memory for it";
    } catch (const std::exception& error) {
        return error.what();
    }
}

// How a file on disk differs from what would be written, or nothing.
std::optional<std::string> audit(const Product& product, double tolerance) {
    for (const OutputFile& file : product.files) {
        const bool is_picture = &file == product.files.data();
        std::optional<std::string> found;
        const std::string error = error_of([&] {
            const std::string present = read_file(file.path);
            if (present != file.bytes)
                found = is_picture ? difference(decode(present), decode(file.bytes), tolerance,
                                                product.hidden_color_counts)
                                   : "different";
        });
        if (!error.empty())
            found = is_file(file.path) ? error : "missing";
        if (found)
            return is_picture ? *found : file.path + ": " + *found;
    }
    return std::nullopt;
}

// A canvas has no file to judge by.
size_t decoded_size_of(const Tasks& tasks, std::string_view file) {
    return tasks.job.size ? tasks.job.size->area() * rgba8.pixel_bytes() : decoded_size_guess(file);
}

// The most that one result of an input holds at once, from the size of its decoded pixels.
size_t memory_for(const Tasks& tasks, size_t decoded_bytes) {
    const Recipe* recipe = tasks.bound[0].recipe.get();
    const size_t area = decoded_bytes / rgba8.pixel_bytes();
    const size_t bytes = (recipe != nullptr ? recipe->largest_area(area) : area) * rgba8.pixel_bytes();
    const size_t images = recipe != nullptr && recipe->general_plan()->color_only ? 3 : 10;
    // A sheet holds every variant twice: as a cell, and joined.
    return bytes * (images + (tasks.job.sheet_columns > 0 ? 2 * tasks.variants.size() : 0));
}

} // namespace

JobRun::JobRun(const Tasks& tasks, size_t job_number, const std::vector<bool>& share, Workshop& shop)
    : tasks_(tasks), number_(job_number), shop_(shop), others_unready_(!shop.unready.empty()) {
    if (shop.journal && !tasks.bound.empty())
        staleness_.emplace(tasks, *shop.journal, shop.options.root, shop.options.device);
    for (const auto& [folder, cause] : tasks.found.unreadable)
        report({.job = tasks.job.name,
                .input = folder,
                .outputs = {""},
                .status = Status::failed,
                .error = "cannot read it: " + cause});

    work_.resize(tasks.found.inputs.size());
    const size_t batch = staleness_ && !shop.options.dry_run ? 64 : work_.size();
    parallel_for((work_.size() + batch - 1) / batch, [&](size_t number) {
        for (size_t i = number * batch; i < std::min(work_.size(), (number + 1) * batch); ++i)
            work_[i] = triage(i, share);
    });
    std::erase_if(work_, [](const Work& work) { return work.wanted.empty(); });
    // Largest first, so that no worker is left alone with a large file at the end.
    std::ranges::stable_sort(work_, std::greater(), [](const Work& work) { return work.input->state.bytes; });
}

bool JobRun::reads_unready(const Input& input, size_t result) {
    if (!others_unready_)
        return false;
    if (tasks_.bound.empty())
        return true;
    std::vector<std::string> paths = tasks_.companions_of(input, result);
    paths.push_back(input.path);
    for (auto [variant, end] = tasks_.variants_of(result); variant < end; ++variant)
        for (const auto& [path, hash] : tasks_.bound[variant].dependencies)
            paths.push_back(path);
    const std::lock_guard lock(shop_.mutex);
    return std::ranges::any_of(
        paths, [&](const std::string& path) { return shop_.unready.contains(shop_.names.canonical(path)); });
}

JobRun::Work JobRun::triage(size_t number, const std::vector<bool>& share) {
    const RunOptions& options = shop_.options;
    const Input& input = tasks_.found.inputs[number];
    Work work{&input};
    for (size_t result = 0; result < tasks_.results_per_input(); ++result) {
        if (!share[number * tasks_.results_per_input() + result])
            continue;
        const bool blocked = reads_unready(input, result);
        std::optional<std::string> reason = "";
        if (blocked && shop_.journal)
            reason = "an earlier job rewrites what it reads";
        else if (staleness_)
            reason = staleness_->reason(input, result, options.touch_skipped && !options.dry_run);
        if (reason && !options.dry_run && !blocked) {
            work.wanted.push_back({result, *reason});
            continue;
        }
        const Status hindered = options.check ? Status::differs : Status::failed;
        Outcome outcome = outcome_of(input, result,
                                     !reason           ? Status::skipped
                                     : options.dry_run ? Status::planned
                                                       : hindered);
        outcome.reason = reason.value_or("");
        if (outcome.status == hindered)
            outcome.error = "it depends on a result that is not up to date";
        report(outcome);
    }
    return work;
}

void JobRun::read(Work& work) {
    if (work.bytes)
        return;
    work.bytes.emplace();
    work.error = error_of([&] {
        if (!work.input->path.empty())
            work.bytes = read_file(work.input->path);
        const uint64_t hash = staleness_ ? hash_of(*work.bytes) : 0;
        for (Wanted& wanted : work.wanted)
            wanted.sources =
                staleness_ ? staleness_->sources_of(*work.input, wanted.result, hash) : Fingerprint{};
    });
}

void JobRun::load(Work& work) {
    if (work.production || !work.error.empty())
        return;
    std::vector<size_t> results(work.wanted.size());
    std::ranges::transform(work.wanted, results.begin(), &Wanted::result);
    work.error = error_of([&] {
        work.production =
            std::make_unique<Production>(tasks_, *work.input, std::exchange(*work.bytes, {}), results);
    });
}

void JobRun::bake(Work& work) {
    read(work);
    const size_t decoded =
        work.production ? work.production->pixel_count() * 4 : decoded_size_of(tasks_, *work.bytes);
    const size_t each = memory_for(tasks_, decoded);
    // Variants go side by side only if every worker could afford to do the same.
    const size_t abreast = std::min<size_t>(work.wanted.size(), shop_.options.workers);
    const bool in_parallel = each * abreast * shop_.options.workers <= shop_.budget.total();
    const MemoryBudget::Share share(shop_.budget, in_parallel ? each * abreast : each);
    load(work);
    if (in_parallel)
        parallel_for(work.wanted.size(), [&](size_t i) { finish(work, work.wanted[i]); });
    else
        for (const Wanted& wanted : work.wanted)
            finish(work, wanted);
    work = {};
}

void JobRun::finish(Work& work, const Wanted& wanted) {
    const auto start = std::chrono::steady_clock::now();
    Outcome outcome = outcome_of(*work.input, wanted.result, Status::failed);
    outcome.reason = wanted.reason;
    const std::string error = !work.error.empty() ? work.error : error_of([&] {
        const Product product = work.production->make(shop_.gpu.get(), wanted.result);
        outcome.findings = product.findings;
        outcome.new_grid = product.new_grid;
        if (shop_.options.check) {
            outcome.error = audit(product, shop_.options.tolerance).value_or("");
            outcome.status = outcome.error.empty() ? Status::skipped : Status::differs;
            return;
        }
        const std::vector<FileState> states = write_files(product.files);
        outcome.status = Status::written;
        if (staleness_)
            staleness_->record(wanted.result, wanted.sources, product.files, states);
    });
    if (!error.empty())
        outcome.error = error;
    outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    report(outcome);
}

void JobRun::bake_all(const std::function<void()>& prepare) {
    std::packaged_task preparing(prepare);
    const std::shared_future<void> prepared = preparing.get_future();
    std::atomic room = int64_t(std::min(size_t{96} << 20, shop_.budget.total() / 8));
    std::vector<std::mutex> busy(work_.size());
    const auto load_ahead = [&](size_t i) {
        const std::lock_guard lock(busy[i]);
        if (room < 0 || prepared.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            return;
        read(work_[i]);
        if ((room -= int64_t(decoded_size_of(tasks_, *work_[i].bytes))) >= 0)
            load(work_[i]);
    };
    // One queue for all three, so that no worker waits for another's input once the preparing is done.
    parallel_for(1 + 2 * work_.size(), [&](size_t turn) {
        if (turn == 0)
            return preparing();
        if (turn <= work_.size())
            return load_ahead(turn - 1);
        prepared.get();
        const size_t i = turn - 1 - work_.size();
        const std::lock_guard lock(busy[i]);
        bake(work_[i]);
    });
    if (staleness_)
        staleness_->record_assets();
}

Outcome JobRun::outcome_of(const Input& input, size_t result, Status status) const {
    return {.job = tasks_.job.name,
            .input = input.path,
            .variant = tasks_.job.sheet_columns > 0 ? "" : tasks_.variants[result].name,
            .outputs = tasks_.outputs_of(input, result),
            .status = status,
            .order = {number_, size_t(&input - tasks_.found.inputs.data()), result}};
}

void JobRun::report(const Outcome& outcome) {
    const std::lock_guard lock(shop_.mutex);
    if (outcome.status != Status::written && outcome.status != Status::skipped)
        for (const std::string& path : outcome.outputs)
            shop_.unready.insert(shop_.names.canonical(path));
    shop_.observer.finished(outcome);
}

} // namespace fragbake
