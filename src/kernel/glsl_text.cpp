#include "kernel/glsl_text.hpp"

#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

namespace fragbake {

void GlslText::add(std::string_view code, const std::string& file, int first_line) {
    pieces_.push_back({lines_ + 1, file, first_line});
    text_ += code;
    lines_ += int(std::ranges::count(code, '\n'));
    if (!code.ends_with('\n')) {
        text_ += '\n';
        ++lines_;
    }
}

void GlslText::add(const GlslText& other) {
    for (Piece piece : other.pieces_) {
        piece.start += lines_;
        pieces_.push_back(piece);
    }
    text_ += other.text_;
    lines_ += other.lines_;
}

std::string GlslText::explain(std::string_view log) const {
    // Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C0000: ..." and AMD "ERROR: 0:12: ...".
    const std::regex located(
        R"((?:ERROR: )?\d+[:(](\d{1,9})(?:\(\d+)?\)? ?: (?:(?:preprocessor )?error(?: C\d+)?: )?(.*))");
    const std::regex prefix(R"(\bfb[0-9a-f]*_(?=\w))"); // that of generated and renamed names
    const std::regex warning(R"(^WARNING|(^|: |preprocessor )warning\b)");
    constexpr size_t most_messages = 5;

    std::vector<std::string> messages;
    for (const Line& line : lines(log)) {
        const std::string text = std::regex_replace(std::string(line.text.substr(0, 400)), prefix, "");
        if (std::regex_search(text, warning) || messages.size() == most_messages)
            continue;
        std::smatch match;
        const bool matches = std::regex_match(text, match, located);
        const bool has_place = matches && std::stoi(match[1]) > 0;
        const int number = has_place ? std::stoi(match[1]) : lines_;
        // A fault seen in generated code, such as a missing brace, lies in the last file before it.
        const auto piece = std::find_if(pieces_.rbegin(), pieces_.rend(),
                                        [&](const Piece& p) { return p.start <= number && !p.file.empty(); });
        const std::string cause = matches ? match[2].str() : text;
        if (piece == pieces_.rend()) {
            messages.push_back(cause);
        } else if (!has_place) {
            messages.push_back(fmt::format("{}: {}", piece->file, cause));
        } else {
            const int last = piece == pieces_.rbegin() ? lines_ : std::prev(piece)->start - 1;
            messages.push_back(fmt::format("{}:{}: {}", piece->file,
                                           piece->first_line + std::min(number, last) - piece->start, cause));
        }
    }
    return join(messages, "\n");
}

} // namespace fragbake
