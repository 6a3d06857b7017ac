#include "support/text.hpp"

#include "support/error.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace fragbake {
namespace {

size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.size(); ++j) {
            const size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
            diagonal = std::exchange(row[j + 1], std::min({replaced, row[j] + 1, row[j + 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z')
            c = char(c - 'A' + 'a');
    return lower;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blank = " \t\r\n";
    const size_t first = text.find_first_not_of(blank);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts)
        joined.append(&part == parts.data() ? "" : separator).append(part);
    return joined;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.push_back(trim(text.substr(0, at)));
        text.remove_prefix(at + 1);
    }
    parts.push_back(trim(text));
    return parts;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> found;
    for (size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const size_t end = text.find_first_of(separators, at);
        found.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(separators, end);
    }
    return found;
}

std::vector<Line> lines(std::string_view text) {
    std::vector<Line> found;
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (!line.empty())
            found.push_back({number, line});
    }
    return found;
}

std::optional<double> to_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    // Numbers end up in 32-bit floats, where anything larger is infinite.
    if (error != std::errc() || end != text.data() + text.size() || !(std::abs(value) < 1e30))
        return std::nullopt;
    return value;
}

double parse_number(std::string_view text) {
    const auto value = to_number(text);
    if (!value)
        fail("'{}' is not a number", text);
    return *value;
}

int parse_integer(std::string_view text, int least, int most) {
    const auto value = to_number(text);
    if (!value || *value != std::floor(*value) || *value < least || *value > most)
        fail("'{}' is not a whole number from {} to {}", text, least, most);
    return int(*value);
}

size_t position_among(const std::vector<std::string>& choices, std::string_view word) {
    const auto found = std::ranges::find(choices, lowercase(trim(word)));
    if (found == choices.end())
        fail("'{}' is not one of {}", word, join(choices, ", "));
    return size_t(found - choices.begin());
}

std::string suggestion(std::string_view wrong, const std::vector<std::string>& known) {
    const std::string typed = lowercase(wrong.substr(0, 64));
    const std::string* nearest = nullptr;
    size_t least = std::min<size_t>(3, (typed.size() + 1) / 2) + 1;
    for (const std::string& name : known) {
        size_t distance = edit_distance(typed, lowercase(name));
        if (typed.size() >= 3 && name.starts_with(typed))
            distance = std::min<size_t>(distance, 2);
        if (distance < least) {
            least = distance;
            nearest = &name;
        }
    }
    if (nearest != nullptr)
        return fmt::format("; did you mean '{}'?", *nearest);
    constexpr size_t longest_list = 48;
    if (known.empty() || known.size() > longest_list)
        return "";
    return "; choose from " + join(known, ", ");
}

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace fragbake
