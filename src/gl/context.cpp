#include "gl/context.hpp"

#include "support/error.hpp"
#include "support/text.hpp"

#include <glad/egl.h>
#include <glad/gl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>

namespace fragbake {
namespace {

[[noreturn]] void no_context(std::string_view cause) {
    throw NoContext(
        fmt::format("no OpenGL 3.3 context through EGL: {}. No GPU is needed: on Debian or Ubuntu, run "
                    "`apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri`",
                    cause));
}

// Without a display glad loads EGL 1.0 and the client extensions, which is enough to get one.
void load_egl() {
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0)
        no_context("libEGL.so.1 cannot be loaded");
    if (GLAD_EGL_EXT_platform_base == 0)
        no_context("no EGL driver is installed");
}

std::vector<EGLDeviceEXT> devices() {
    EGLint count = 0;
    if (GLAD_EGL_EXT_device_enumeration == 0 || GLAD_EGL_EXT_device_query == 0 ||
        GLAD_EGL_EXT_platform_device == 0 || eglQueryDevicesEXT(0, nullptr, &count) == EGL_FALSE ||
        count == 0)
        return {};
    std::vector<EGLDeviceEXT> found(count);
    eglQueryDevicesEXT(count, found.data(), &count);
    found.resize(count);
    return found;
}

bool is_software(EGLDeviceEXT device) {
    const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions != nullptr &&
           std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
}

// The devices to try, best first.
std::vector<EGLDeviceEXT> candidates(const std::string& choice) {
    std::vector<EGLDeviceEXT> all = devices();
    if (choice == "software") {
        std::erase_if(all, std::not_fn(is_software));
    } else if (choice.empty()) {
        std::stable_partition(all.begin(), all.end(), std::not_fn(is_software));
    } else {
        const size_t number = parse_integer(choice, 0, INT32_MAX);
        if (number >= all.size())
            throw NoContext(fmt::format("there is no EGL device {}; `fragbake doctor` lists the {}", number,
                                        counted(all.size(), "device")));
        all = {all[number]};
    }
    return all;
}

EGLContext create_context(EGLDisplay display, EGLConfig config, bool reports_resets) {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 3,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 3,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
                                 EGL_LOSE_CONTEXT_ON_RESET,
                                 EGL_NONE};
    return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes);
}

[[noreturn]] void fail_after_reset() {
    fail("the GPU was reset, as happens when a draw takes too long; try --device software");
}

thread_local const Context* current = nullptr;

// A small draw is over sooner than a thread can fall asleep and wake, so this waits awake for a moment first.
std::unique_lock<std::mutex> take_turn(std::mutex& mutex) {
    using namespace std::chrono;
    std::unique_lock lock(mutex, std::try_to_lock);
    const auto patience = steady_clock::now() + microseconds(30);
    while (!lock.owns_lock() && steady_clock::now() < patience)
        static_cast<void>(lock.try_lock());
    if (!lock.owns_lock())
        lock.lock();
    return lock;
}

} // namespace

void prepare_environment(const ContextOptions& options) {
    // NOLINTBEGIN(concurrency-mt-unsafe)
    setenv("LP_NUM_THREADS", std::to_string(options.software_threads).c_str(), 0);
    setenv("EGL_LOG_LEVEL", "fatal", 0); // A device that fails is skipped, which needs no comment.
    if (options.device == "software")
        setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    // Mesa complains on standard error if it cannot make its shader cache.
    const char* cache = getenv("XDG_CACHE_HOME");
    const char* folder = cache != nullptr ? cache : getenv("HOME");
    if (getenv("MESA_SHADER_CACHE_DIR") == nullptr &&
        (folder == nullptr ? getuid() != 0 : access(folder, W_OK) != 0))
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    // NOLINTEND(concurrency-mt-unsafe)
}

Context::Context(const std::string& device) {
    load_egl();
    // Loading a display's extensions makes glad forget the client's.
    const bool has_surfaceless = GLAD_EGL_MESA_platform_surfaceless != 0;
    for (EGLDeviceEXT candidate : candidates(device))
        if (open_on(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, candidate, nullptr)))
            return;
    const bool any_will_do = device.empty() || device == "software";
    if (!any_will_do || !has_surfaceless ||
        !open_on(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)))
        no_context(any_will_do ? "no driver offers one" : "device " + device + " offers none");
}

// A device counts as working only once a context is current on it.
bool Context::open_on(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
        return false;
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    EGLContext context = EGL_NO_CONTEXT;
    if (gladLoaderLoadEGL(display) != 0 && GLAD_EGL_VERSION_1_4 != 0 &&
        eglBindAPI(EGL_OPENGL_API) == EGL_TRUE &&
        eglChooseConfig(display, wanted, &config, 1, &configs) == EGL_TRUE) {
        context = create_context(display, config, true);
        reset_status_ = context == EGL_NO_CONTEXT
                            ? nullptr
                            : reinterpret_cast<ResetStatus>(eglGetProcAddress("glGetGraphicsResetStatusARB"));
        if (context == EGL_NO_CONTEXT)
            context = create_context(display, config, false);
    }
    const bool works = context != EGL_NO_CONTEXT &&
                       eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE &&
                       gladLoadGL(eglGetProcAddress) != 0 && GLAD_GL_VERSION_3_3 != 0;
    if (works)
        renderer_ = fmt::format("{}, OpenGL {}", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                                reinterpret_cast<const char*>(glGetString(GL_VERSION)));
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (!works) {
        eglTerminate(display);
        return false;
    }
    display_ = display;
    context_ = context;
    return true;
}

// The display stays initialised: it is shared by the whole process.
Context::~Context() {
    eglDestroyContext(display_, context_);
}

Context::Use::Use(Context& context) : context_(context) {
    if (current != &context)
        lock_ = take_turn(context.mutex_);
    if (context.was_reset_)
        fail_after_reset();
    if (!lock_)
        return;
    eglBindAPI(EGL_OPENGL_API); // Each thread has its own.
    if (eglMakeCurrent(context.display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) == EGL_FALSE)
        fail("the OpenGL context was lost (EGL error {:#x})", eglGetError());
    current = &context;
}

Context::Use::~Use() {
    if (!lock_)
        return;
    current = nullptr;
    eglMakeCurrent(context_.display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

void Context::Use::check_for_reset() const {
    if (context_.reset_status_ == nullptr || context_.reset_status_() == GL_NO_ERROR)
        return;
    context_.was_reset_ = true; // The driver says so only once.
    fail_after_reset();
}

std::vector<std::string> list_devices() {
    load_egl();
    std::vector<std::string> descriptions(devices().size());
    for (size_t number = 0; number < descriptions.size(); ++number) {
        try {
            descriptions[number] = Context(std::to_string(number)).renderer();
        } catch (const NoContext&) {
            descriptions[number] = "offers no OpenGL 3.3; check its driver, and your access to /dev/dri";
        }
    }
    return descriptions;
}

} // namespace fragbake
