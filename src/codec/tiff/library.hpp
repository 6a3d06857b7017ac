#pragma once

#include "image/geometry.hpp"

#include <tiffio.h>

#include <memory>
#include <string>
#include <string_view>

namespace fragbake {

// libtiff, at work on a file in memory. One thread uses it at a time.
class Tiff {
public:
    // Reads `bytes`, which must outlive it.
    explicit Tiff(std::string_view bytes);
    // Writes into `bytes`. Only BigTIFF holds over 4 GiB, and fewer programs read it.
    Tiff(std::string& bytes, bool big);
    Tiff(const Tiff&) = delete;
    Tiff& operator=(const Tiff&) = delete;

    [[nodiscard]] TIFF* get() const { return handle_.get(); }

    // `Value` must be the type that libtiff has for the tag.
    template <class Value>
    [[nodiscard]] Value tag(uint32_t name, Value otherwise) const {
        TIFFGetField(get(), name, &otherwise);
        return otherwise;
    }
    void set(uint32_t name, auto... values) const { check(TIFFSetField(get(), name, values...) != 0); }

    // Of the present page. One past the limits is an Error.
    [[nodiscard]] Size size() const;
    // A strip or a tile, as it is in the file.
    [[nodiscard]] std::string_view stored(uint32_t block) const;
    // Moves on to the next page or thumbnail, if there is one.
    [[nodiscard]] bool next_directory() const;

    // Throws unless the last call `succeeded` and noted no damage, which some decoders merely note.
    static void check(bool succeeded);

private:
    void open(const char* mode);

    std::string_view input_;
    std::string* output_ = nullptr;
    size_t position_ = 0;
    std::unique_ptr<TIFF, void (*)(TIFF*)> handle_{nullptr, TIFFClose};
};

} // namespace fragbake
