#include "batch/writing.hpp"

#include "support/error.hpp"
#include "support/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <list>
#include <random>

namespace fragbake {
namespace {

// A signal may only end the process while no temporary name exists; otherwise the last writer does it.
std::atomic<int> writers = 0;
std::atomic<int> pending_signal = 0;

void end_if_signalled() {
    if (const int number = pending_signal; number != 0 && writers == 0) {
        std::signal(number, SIG_DFL);
        kill(getpid(), number);
    }
}

struct SignalDelay {
    SignalDelay() {
        ++writers;
        if (pending_signal == 0)
            return;
        --writers;
        for (end_if_signalled();;)
            pause();
    }
    SignalDelay(const SignalDelay&) = delete;
    SignalDelay& operator=(const SignalDelay&) = delete;
    ~SignalDelay() {
        --writers;
        end_if_signalled();
    }
};

void write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            fail("cannot write it: {}", system_error_text());
        bytes.remove_prefix(size_t(std::max<ssize_t>(written, 0)));
    }
}

// Hidden and without an image extension, so that nothing takes it for a result if the process is killed.
std::string temporary_beside(const std::string& path) {
    static const uint64_t run = uint64_t(std::random_device()()) << 32 | uint64_t(getpid());
    static std::atomic<uint64_t> count = 0;
    return resolve(folder_of(path), fmt::format(".fragbake-{:x}-{}.tmp", run, count++));
}

// A file's new content, not yet under its name. Where the file system allows, it has no name at all: that
// leaves nothing behind whatever happens to the process, and locks the folder once instead of three times.
class StagedFile {
public:
    explicit StagedFile(std::string path) : path_(std::move(path)), file_(create()) {}
    StagedFile(const StagedFile&) = delete;
    StagedFile& operator=(const StagedFile&) = delete;
    ~StagedFile() {
        if (!temporary_.empty())
            unlink(temporary_.c_str());
    }

    void fill(std::string_view bytes) {
        write_all(file_.get(), bytes);
        // A network file system reports a full disk only on closing, and the descriptor is still needed.
        if (!temporary_.empty() && !Descriptor(dup(file_.get())).close())
            fail("cannot write it: {}", system_error_text());
    }

    FileState publish() {
        // Linking cannot replace a file, so that takes a name to rename.
        const bool linked = temporary_.empty() && link_as(path_);
        const bool named = !linked && (!temporary_.empty() || link_as(temporary_ = temporary_beside(path_)));
        if (!linked && (!named || rename(temporary_.c_str(), path_.c_str()) != 0))
            fail("{}: cannot write it: {}", path_, system_error_text());
        temporary_.clear();
        struct stat status {};
        return fstat(file_.get(), &status) == 0 ? state_of(status) : FileState{};
    }

private:
    int try_to_create() {
        static const bool can_link = access("/proc/self/fd", X_OK) == 0;
        const int nameless =
            can_link ? open(resolve(folder_of(path_), ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666)
                     : -1;
        temporary_ = nameless >= 0 ? "" : temporary_beside(path_);
        return nameless >= 0 ? nameless
                             : open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }

    int create() {
        int descriptor = try_to_create();
        if (descriptor < 0 && errno == ENOENT) {
            std::error_code error;
            std::filesystem::create_directories(folder_of(path_), error);
            if (error)
                fail("cannot make its folder: {}", error.message());
            descriptor = try_to_create();
        }
        if (descriptor < 0)
            fail("cannot write it: {}", system_error_text());
        return descriptor;
    }

    [[nodiscard]] bool link_as(const std::string& name) const {
        return linkat(AT_FDCWD, fmt::format("/proc/self/fd/{}", file_.get()).c_str(), AT_FDCWD, name.c_str(),
                      AT_SYMLINK_FOLLOW) == 0;
    }

    std::string path_;
    std::string temporary_;
    Descriptor file_;
};

} // namespace

std::vector<FileState> write_files(const std::vector<OutputFile>& files) {
    if (files.at(0).path == "-") {
        within("standard output", [&] { write_all(STDOUT_FILENO, files[0].bytes); });
        return {{}};
    }
    const SignalDelay delay;
    std::list<StagedFile> staged;
    for (const OutputFile& file : files) {
        within(file.path, [&] {
            if (files.size() > 1 && state_of(file.path).is_folder)
                fail("cannot write it: it is a folder");
            staged.emplace_back(file.path).fill(file.bytes);
        });
    }
    std::vector<FileState> states;
    for (StagedFile& file : staged)
        states.push_back(file.publish());
    return states;
}

void write_file(const std::string& path, std::string bytes) {
    // Renaming would replace /dev/stdout or a pipe itself.
    struct stat status {};
    if (stat(path.c_str(), &status) == 0 &&
        (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode) || path.starts_with("/dev/std"))) {
        const Descriptor device(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
        return within(path, [&] { write_all(device.get(), bytes); });
    }
    write_files({{path, std::move(bytes)}});
}

void refuse_overwriting(const std::string& output, const std::vector<std::string>& sources) {
    if (!is_file(output))
        return;
    const std::string target = PathNames::target(output);
    for (const std::string& source : sources)
        if (PathNames::target(source) == target)
            fail("{}: this call reads that file, and never overwrites a source; choose another output",
                 output);
}

void guard_writes_against_signals() {
    std::signal(SIGXFSZ, SIG_IGN);
    const auto note = [](int number) {
        pending_signal = number;
        end_if_signalled();
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE})
        if (std::signal(number, note) == SIG_IGN && (number == SIGHUP || number == SIGPIPE))
            std::signal(number, SIG_IGN); // as the caller wished, under nohup for one
}

} // namespace fragbake
