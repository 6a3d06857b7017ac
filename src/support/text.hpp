#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fragbake {

// All of these work on ASCII alone, so no locale can change what a file means.
std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string join(const std::vector<std::string>& parts, std::string_view separator);

// The trimmed parts between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);
// The non-empty runs between any of the `separators`.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = " \t\r\n");

struct Line {
    int number = 0;
    std::string_view text;
};
// The trimmed lines that are not blank.
std::vector<Line> lines(std::string_view text);

std::optional<double> to_number(std::string_view text);
double parse_number(std::string_view text);
int parse_integer(std::string_view text, int least, int most);

// Which of the lower-case `choices` a word is, in any case.
size_t position_among(const std::vector<std::string>& choices, std::string_view word);

// What to say after "unknown thing": the nearest of the `known` names, or else a list of them.
std::string suggestion(std::string_view wrong, const std::vector<std::string>& known);

// "1 file", "2 files".
std::string counted(size_t count, std::string_view noun);

} // namespace fragbake
