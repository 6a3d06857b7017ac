#pragma once

#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

namespace fragbake {

// There is no OpenGL to be had. It is no Error, because no one file is to blame.
struct NoContext : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct ContextOptions {
    std::string device{}; // a number from `list_devices`, "software", or empty for hardware if it works
    // llvmpipe's own threads speed up a large draw, and make a small one twenty times slower.
    int software_threads = 0;
};

// Sets the variables that Mesa reads. Call it before any other thread runs, since it changes the environment.
void prepare_environment(const ContextOptions& options);

// A headless OpenGL 3.3 core context, which one thread at a time may use.
class Context {
public:
    explicit Context(const std::string& device);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    // While it lives, the context is current on this thread and no other. Uses may nest.
    class Use {
    public:
        explicit Use(Context& context);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

        // A draw that hangs the GPU is abandoned without an OpenGL error, and reads back as stale pixels.
        void check_for_reset() const;

    private:
        Context& context_;
        std::unique_lock<std::mutex> lock_; // empty in an inner use
    };

    [[nodiscard]] const std::string& renderer() const { return renderer_; }

private:
    using ResetStatus = unsigned (*)();

    bool open_on(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
    ResetStatus reset_status_ = nullptr; // if the driver reports resets
    bool was_reset_ = false;
    std::string renderer_;
    std::mutex mutex_;
};

// What each EGL device renders with, or why it cannot.
std::vector<std::string> list_devices();

} // namespace fragbake
