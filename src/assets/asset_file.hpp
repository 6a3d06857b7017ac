#pragma once

#include "assets/source.hpp"
#include "image/image.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace fragbake {

// A fault at a line of a text file. Parsers know no file names; read_asset puts the two together.
struct LineError : Error {
    LineError(int number, const std::string& cause) : Error(cause), line(number) {}
    int line;
};

template <class... Args>
[[noreturn]] void fail_at(int line, fmt::format_string<Args...> message, Args&&... args) {
    throw LineError(line, fmt::format(message, std::forward<Args>(args)...));
}

// Runs `work` and blames any Error on `line`.
template <class Work>
auto on_line(int line, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        throw LineError(line, error.what());
    }
}

// Refuses, by name, the formats that other programs use for such assets and fragbake does not read.
void refuse_foreign_format(std::string_view path);

// Hands a file's bytes to `parse`. Errors read "path:line: cause", or "path: cause".
template <class Parse>
auto read_asset(const std::string& path, const AssetSource& source, Parse&& parse) {
    try {
        refuse_foreign_format(path);
        return std::forward<Parse>(parse)(source.read(path));
    } catch (const LineError& error) {
        fail("{}:{}: {}", path, error.line, error.what());
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
}

// Whether the user means a file by `text`, and not colours. It goes by the spelling where it can, so that
// a missing file is reported as one.
bool names_file(const std::string& text, const AssetSource& source);

// Refuses a typed list such as 255,128,100, whose numbers would each pass for a colour without its #.
void refuse_decimal_channels(std::string_view text);

// The lines that still hold something without their comments, which run from '#' or ';' to the end.
std::vector<Line> content_lines(std::string_view text);

// Whether `line` starts with the words of `heading`, in any case and with any spacing.
bool starts_with_words(std::string_view line, std::string_view heading);

// The pixels of an image file; of an animation, the first frame.
Image decode_still(std::string_view bytes);

} // namespace fragbake
