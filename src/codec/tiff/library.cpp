#include "codec/tiff/library.hpp"

#include "codec/fields.hpp"
#include "support/error.hpp"

#include <cstdarg>
#include <mutex>

namespace fragbake {
namespace {

// libtiff's handlers serve the whole process, so each thread keeps what was said to it.
thread_local std::string first_error;

std::string text_of(const char* format, va_list values) {
    char text[256] = "";
    std::vsnprintf(text, sizeof text, format, values);
    return text;
}

void note_error(const char* /*function*/, const char* format, va_list values) {
    if (first_error.empty())
        first_error = text_of(format, values);
}

// Its decoders of JPEG and fax data only warn of these, and carry on with made-up pixels.
void note_warning(const char* /*function*/, const char* format, va_list values) {
    const std::string text = text_of(format, values);
    const bool mere_padding = text.ends_with("extraneous bytes before marker 0xd9");
    for (const char* damage :
         {"Corrupt JPEG", "Improper JPEG strip/tile size", "Premature", "Line length mismatch"})
        if (first_error.empty() && text.starts_with(damage) && !mere_padding)
            first_error = text;
}

Tiff& self(thandle_t handle) {
    return *static_cast<Tiff*>(handle);
}

} // namespace

Tiff::Tiff(std::string_view bytes) : input_(bytes) {
    open("r");
}

Tiff::Tiff(std::string& bytes, bool big) : output_(&bytes) {
    open(big ? "w8" : "w");
}

void Tiff::open(const char* mode) {
    static std::once_flag once;
    std::call_once(once, [] {
        TIFFSetErrorHandler(note_error);
        TIFFSetWarningHandler(note_warning);
    });
    static constexpr auto bytes = [](thandle_t file) {
        return self(file).output_ != nullptr ? *self(file).output_ : self(file).input_;
    };
    const auto measure = [](thandle_t file) { return toff_t{bytes(file).size()}; };
    const auto read = [](thandle_t file, void* into, tmsize_t wanted) {
        size_t& at = self(file).position_;
        const size_t got =
            at < bytes(file).size() ? bytes(file).copy(static_cast<char*>(into), wanted, at) : 0;
        at += got;
        return tmsize_t(got);
    };
    const auto write = [](thandle_t file, void* from, tmsize_t count) {
        std::string& output = *self(file).output_;
        size_t& at = self(file).position_;
        output.resize(std::max(output.size(), at));
        output.replace(at, count, static_cast<const char*>(from), count);
        at += count;
        return count;
    };
    const auto seek = [](thandle_t file, toff_t offset, int whence) {
        size_t& at = self(file).position_;
        at = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? at : bytes(file).size());
        return toff_t{at};
    };
    const auto map = [](thandle_t file, void** base, toff_t* length) {
        *base = const_cast<char*>(bytes(file).data());
        *length = bytes(file).size();
        return 1;
    };
    first_error.clear();
    handle_.reset(TIFFClientOpen(
        "TIFF", mode, this, read, write, seek, [](thandle_t) { return 0; }, measure, map,
        [](thandle_t, void*, toff_t) {}));
    if (!handle_)
        check(false);
    // It also calls it an error when it passes over a tag that nobody needs.
    first_error.clear();
}

Size Tiff::size() const {
    return checked_size(tag<uint32_t>(TIFFTAG_IMAGEWIDTH, 0), tag<uint32_t>(TIFFTAG_IMAGELENGTH, 0));
}

std::string_view Tiff::stored(uint32_t block) const {
    return Fields{input_}.part(TIFFGetStrileOffset(get(), block), TIFFGetStrileByteCount(get(), block));
}

bool Tiff::next_directory() const {
    const bool found = TIFFReadDirectory(get()) != 0;
    if (found)
        first_error.clear();
    check(true);
    return found;
}

void Tiff::check(bool succeeded) {
    if (const std::string cause = std::exchange(first_error, {}); !succeeded || !cause.empty())
        fail("it is cut short, damaged or of an unsupported kind: {}",
             cause.empty() ? "no cause given" : cause);
}

} // namespace fragbake
