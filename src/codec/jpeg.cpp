#include "codec/fitting.hpp"
#include "codec/formats.hpp"
#include "codec/orientation.hpp"
#include "codec/stored_color.hpp"
#include "support/error.hpp"

#include <csetjmp>
#include <cstdio>

// After <cstdio>, which they need and do not include.
#include <jerror.h>
#include <jpeglib.h>

namespace fragbake {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;

// libjpeg's state for one file. Its errors must not return, and no exception may pass through its C code.
template <class State>
class Jpeg : public State {
public:
    Jpeg() : State{} {
        this->err = jpeg_std_error(&errors_);
        this->client_data = &way_out_;
        errors_.error_exit = leave;
        errors_.emit_message = [](j_common_ptr state, int /*level*/) {
            // After these warnings it would carry on with made-up pixels.
            for (const int damage : {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC})
                if (state->err->msg_code == damage)
                    leave(state);
        };
    }
    Jpeg(const Jpeg&) = delete;
    Jpeg& operator=(const Jpeg&) = delete;
    ~Jpeg() { jpeg_destroy(common()); }

    // `calls` may be left by a jump, so nothing in it may have a destructor.
    void run(const auto& calls) {
        if (setjmp(way_out_) == 0) // NOLINT(cert-err52-cpp)
            return calls();
        if (errors_.msg_code == JERR_OUT_OF_MEMORY)
            throw std::bad_alloc();
        char cause[JMSG_LENGTH_MAX];
        errors_.format_message(common(), cause);
        fail("it is cut short, damaged or of an unsupported kind: {}", std::string_view(cause));
    }

private:
    static void leave(j_common_ptr state) {
        std::longjmp(*static_cast<std::jmp_buf*>(state->client_data), 1); // NOLINT(cert-err52-cpp)
    }
    j_common_ptr common() { return reinterpret_cast<j_common_ptr>(static_cast<State*>(this)); }

    jpeg_error_mgr errors_{};
    std::jmp_buf way_out_{};
};

// Bytes that libjpeg allocates and leaves to its caller.
struct Allocated {
    Allocated() = default;
    Allocated(const Allocated&) = delete;
    Allocated& operator=(const Allocated&) = delete;
    ~Allocated() { std::free(data); }

    uint8_t* data = nullptr;
    unsigned length = 0;
};

// Collects a file. libjpeg's own destination in memory loses track of its buffer after an error.
struct Destination : jpeg_destination_mgr {
    std::string bytes;

    Destination()
        : jpeg_destination_mgr{nullptr, 0, [](j_compress_ptr jpeg) { grow(jpeg); }, grow,
                               [](j_compress_ptr) {}} {}

    static boolean grow(j_compress_ptr jpeg) {
        auto& self = static_cast<Destination&>(*jpeg->dest);
        const size_t filled = self.bytes.size();
        try {
            self.bytes.resize(filled + 65536);
        } catch (const std::bad_alloc&) { // It is reported below, since a jump must not leave a handler.
        }
        if (self.bytes.size() == filled)
            ERREXIT(jpeg, JERR_OUT_OF_MEMORY);
        self.next_output_byte = reinterpret_cast<uint8_t*>(&self.bytes[filled]);
        self.free_in_buffer = self.bytes.size() - filled;
        return TRUE;
    }
};

int orientation_of(const jpeg_decompress_struct& jpeg) {
    for (const jpeg_marker_struct* segment = jpeg.marker_list; segment != nullptr; segment = segment->next) {
        const std::string_view content(reinterpret_cast<const char*>(segment->data), segment->data_length);
        if (segment->marker == exif_marker && content.starts_with("Exif"))
            return exif_orientation(content);
    }
    return 1;
}

} // namespace

Picture decode_jpeg(std::string_view bytes) {
    Jpeg<jpeg_decompress_struct> jpeg;
    Allocated profile;
    jpeg.run([&] {
        jpeg_create_decompress(&jpeg);
        jpeg_mem_src(&jpeg, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
        jpeg_save_markers(&jpeg, exif_marker, 0xffff);
        jpeg_save_markers(&jpeg, profile_marker, 0xffff);
        jpeg_read_header(&jpeg, TRUE);
        jpeg_read_icc_profile(&jpeg, &profile.data, &profile.length);
    });
    const Size size = checked_size(jpeg.image_width, jpeg.image_height);
    if (jpeg.out_color_space == JCS_UNKNOWN)
        fail("its {} channels are of an unsupported kind; save it as grey or RGB", jpeg.num_components);
    const Image stored = make_image(size, {jpeg.num_components, Depth::u8});
    jpeg.run([&] {
        jpeg_start_decompress(&jpeg);
        for (int y = 0; y < size.height; ++y) {
            uint8_t* row = stored.row(y);
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
    });
    const Image pixels = jpeg.out_color_space == JCS_CMYK ? mix_inks(stored) : stored;
    return {.raster = {upright(pixels, orientation_of(jpeg))},
            .icc_profile = {profile.data, profile.data + profile.length}};
}

std::string encode_jpeg(const Picture& picture, Compression /*compression*/) {
    check_sides(picture.raster.size(), JPEG_MAX_DIMENSION, "JPEG");
    const Image pixels = within_depth({opaque_pixels(picture.raster, "JPEG")}, Depth::u8, "JPEG").pixels;
    const std::string_view profile = fitting_profile(picture.icc_profile, pixels.format);
    constexpr size_t largest_profile = size_t{255} * 65519;
    if (profile.size() > largest_profile)
        fail("JPEG cannot hold a colour profile of {} bytes; write PNG or TIFF", profile.size());

    Destination file;
    Jpeg<jpeg_compress_struct> jpeg;
    jpeg.run([&] {
        jpeg_create_compress(&jpeg);
        jpeg.dest = &file;
        jpeg.image_width = pixels.size.width;
        jpeg.image_height = pixels.size.height;
        jpeg.input_components = pixels.format.channels;
        jpeg.in_color_space = pixels.format.has_color() ? JCS_RGB : JCS_GRAYSCALE;
        jpeg_set_defaults(&jpeg);
        jpeg_set_quality(&jpeg, 95, TRUE);
        // Subsampled colour would smear single pixels.
        jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&jpeg, TRUE);
        if (!profile.empty())
            jpeg_write_icc_profile(&jpeg, reinterpret_cast<const uint8_t*>(profile.data()), profile.size());
        for (int y = 0; y < pixels.size.height; ++y) {
            uint8_t* row = pixels.row(y);
            jpeg_write_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_compress(&jpeg);
    });
    file.bytes.resize(file.bytes.size() - file.free_in_buffer);
    return std::move(file.bytes);
}

} // namespace fragbake
