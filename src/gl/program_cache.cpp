#include "gl/program_cache.hpp"

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/hash.hpp"

#include <sys/stat.h>

#include <cstdlib>
#include <fstream>

namespace fragbake {
namespace {

// What precedes the driver's bytes in a file.
struct Header {
    uint64_t checksum = 0; // of the key and those bytes, so a torn file or another program's is a miss
    uint64_t format = 0;
};

// Empty if there is to be no cache. Mesa offers no format when its own cache is turned off.
std::string cache_folder() {
    GLint formats = 0;
    if (GLAD_GL_ARB_get_program_binary != 0)
        glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &formats);
    // NOLINTBEGIN(concurrency-mt-unsafe): nothing changes the environment once there is a context
    const char* cache = getenv("XDG_CACHE_HOME");
    const char* home = getenv("HOME");
    // NOLINTEND(concurrency-mt-unsafe)
    const std::string base = cache != nullptr && *cache != '\0' ? cache
                             : home != nullptr                  ? resolve(home, ".cache")
                                                                : "";
    return formats > 0 && base.starts_with('/') ? resolve(base, "fragbake") : "";
}

uint64_t key_of(uint64_t sources) {
    for (const GLenum name : {GL_RENDERER, GL_VERSION})
        sources = hash_of(reinterpret_cast<const char*>(glGetString(name)), sources);
    return sources;
}

// Programs share a fixed number of files, so the cache never needs cleaning.
std::string path_of(const std::string& folder, uint64_t key) {
    return resolve(folder, fmt::format("program-{}", key % 1024));
}

uint64_t checksum_of(std::string_view binary, uint64_t format, uint64_t key) {
    return hash_of(binary, key + format);
}

} // namespace

bool load_cached_program(GLuint program, uint64_t sources) {
    const std::string folder = cache_folder();
    const uint64_t key = key_of(sources);
    if (folder.empty() || !is_file(path_of(folder, key)))
        return false;
    std::string file;
    try {
        file = read_file(path_of(folder, key));
    } catch (const Error&) {
        return false;
    }
    Header header;
    const std::string_view binary =
        std::string_view(file).substr(file.copy(reinterpret_cast<char*>(&header), sizeof header));
    if (header.checksum != checksum_of(binary, header.format, key))
        return false;
    glProgramBinary(program, GLenum(header.format), binary.data(), GLsizei(binary.size()));
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return glGetError() == GL_NO_ERROR && linked == GL_TRUE;
}

void cache_program(GLuint program, uint64_t sources) {
    const std::string folder = cache_folder();
    if (folder.empty())
        return;
    GLint length = 0;
    glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &length);
    std::string binary(length, '\0');
    GLenum format = 0;
    glGetProgramBinary(program, length, &length, &format, binary.data());
    if (glGetError() != GL_NO_ERROR || length == 0)
        return;
    binary.resize(length);
    const uint64_t key = key_of(sources);
    const Header header{checksum_of(binary, format, key), format};
    for (const std::string& level : {folder_of(folder), folder})
        mkdir(level.c_str(), S_IRWXU);
    std::ofstream(path_of(folder, key), std::ios::binary)
            .write(reinterpret_cast<const char*>(&header), sizeof header)
        << binary;
}

} // namespace fragbake
