#include "assets/godot_resource.hpp"

#include "assets/asset_file.hpp"

#include <algorithm>
#include <utility>

namespace fragbake {
namespace {

constexpr std::string_view not_a_resource = "a Godot file starts with [gd_resource ...] or [gd_scene ...]";

struct Statement {
    int line = 0;
    std::string text{};
};

// Cuts `text` at each of the `separators` that stands outside strings and brackets, and drops comments.
// Strings and arrays span lines, and a script inside a string may look like anything.
std::vector<Statement> statements(std::string_view text, std::string_view separators) {
    std::vector<Statement> found;
    Statement current;
    int line = 1;
    size_t depth = 0;
    bool quoted = false;
    bool escaped = false;
    bool comment = false;
    for (const char c : text) {
        if (c == '\n') {
            ++line;
            comment = false;
        }
        comment = comment || (!quoted && (c == ';' || c == '#'));
        if (comment || (current.text.empty() && trim({&c, 1}).empty()))
            continue;
        if (!quoted && depth == 0 && separators.find(c) != std::string_view::npos) {
            if (!current.text.empty())
                found.push_back(std::exchange(current, {}));
            continue;
        }
        if (current.text.empty())
            current.line = line;
        current.text += c;
        if (c == '"' && !escaped)
            quoted = !quoted;
        else if (!quoted && (c == '(' || c == '[' || c == '{'))
            ++depth;
        else if (!quoted && (c == ')' || c == ']' || c == '}') && depth-- == 0)
            fail_at(line, "this '{}' closes nothing", c);
        escaped = quoted && !escaped && c == '\\';
    }
    if (quoted || depth > 0)
        fail_at(current.line, "a {} that opens here is never closed", quoted ? "string" : "bracket");
    if (!current.text.empty())
        found.push_back(current);
    return found;
}

std::string_view unquoted(std::string_view text) {
    return text.size() >= 2 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2)
                                                                         : text;
}

GodotSection parse_heading(int line, std::string_view text) {
    if (!text.ends_with(']'))
        fail("a heading ends with ']'");
    // The tag, then names and values in turn.
    const std::vector<Statement> parts = statements(text.substr(1, text.size() - 2), " \t\n=");
    if (parts.empty())
        fail("the heading is empty");
    const auto attribute = [&](std::string_view name) {
        for (size_t at = 1; at + 1 < parts.size(); at += 2)
            if (lowercase(parts[at].text) == name)
                return std::string(unquoted(parts[at + 1].text));
        return std::string();
    };
    return {line,
            lowercase(parts[0].text),
            lowercase(attribute("type")),
            attribute("id"),
            attribute("name"),
            attribute("path")};
}

GodotProperty parse_property(int line, std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        fail_at(line, "expected 'name = value' or a [heading]");
    return {line, lowercase(unquoted(trim(text.substr(0, equals)))),
            std::string(trim(text.substr(equals + 1)))};
}

} // namespace

std::vector<GodotSection> parse_godot_resource(std::string_view text) {
    std::vector<GodotSection> sections;
    for (const Statement& statement : statements(text, "\n")) {
        const int line = statement.line;
        if (statement.text.starts_with('['))
            sections.push_back(on_line(line, [&] { return parse_heading(line, trim(statement.text)); }));
        else if (!sections.empty())
            sections.back().properties.push_back(parse_property(line, statement.text));
        if (sections.empty() || !sections.front().tag.starts_with("gd_"))
            fail_at(line, not_a_resource);
    }
    if (sections.empty())
        fail_at(1, not_a_resource);
    if (const auto main = std::ranges::find(sections, "resource", &GodotSection::tag); main != sections.end())
        main->type = sections.front().type;
    return sections;
}

GodotCall to_godot_call(std::string_view value) {
    const size_t open = value.find('(');
    if (open == std::string_view::npos || !value.ends_with(')'))
        return {};
    GodotCall call{lowercase(trim(value.substr(0, open)))};
    for (const std::string_view argument : split(value.substr(open + 1, value.size() - open - 2), ','))
        call.arguments.push_back(unquoted(argument));
    if (call.arguments.back().empty())
        call.arguments.pop_back();
    return call;
}

} // namespace fragbake
