#include "chain/toml.hpp"

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <algorithm>

namespace fragbake {

toml::table parse_toml(std::string_view bytes, const std::string& file) {
    constexpr size_t largest = size_t{16} << 20;
    constexpr long most_dots = 64;
    if (bytes.size() > largest)
        fail("{}: it is larger than the limit of 16 MiB", file);
    const std::string text = within(file, [&] { return as_text(bytes); });
    // The library bounds nested arrays but not dotted keys, and it recurses on both.
    for (const Line& line : lines(text))
        if (line.text.starts_with('[') || line.text.find('=') != std::string_view::npos)
            if (!line.text.starts_with('#') &&
                std::ranges::count(line.text.substr(0, line.text.find_first_of("=,")), '.') > most_dots)
                fail("{}:{}: keys may nest at most {} deep", file, line.number, most_dots);
    try {
        return toml::parse(text, std::string_view(file));
    } catch (const toml::parse_error& error) {
        fail("{}:{}: {}", file, error.source().begin.line, error.description());
    }
}

std::string place_of(const toml::source_region& source) {
    return fmt::format("{}:{}", source.path ? *source.path : "", source.begin.line);
}

std::map<std::string, const toml::node*> known_keys(const toml::table& table,
                                                    const std::vector<std::string>& known) {
    std::map<std::string, const toml::node*> found;
    for (const auto& [key, node] : table) {
        const std::string name = replace_all(lowercase(key.str()), "_", "-");
        if (std::ranges::find(known, name) == known.end())
            fail("{}: unknown key '{}'{}", place_of(key.source()), key.str(), suggestion(name, known));
        if (!found.emplace(name, &node).second)
            fail("{}: '{}' is given twice", place_of(key.source()), name);
    }
    return found;
}

std::string text_of(const toml::node& node) {
    if (node.is_array())
        return join(texts_of(node), ",");
    if (const auto* text = node.as_string())
        return text->get();
    if (const auto* whole = node.as_integer()) {
        // The decimal digits of 0xff0000 would pass for quite another colour.
        if (whole->flags() == toml::value_flags::format_as_hexadecimal)
            fail("{}: write a colour as \"#{:06x}\", and a number in decimal", place_of(node.source()),
                 whole->get());
        return std::to_string(whole->get());
    }
    if (const auto* number = node.as_floating_point())
        return fmt::format("{}", number->get());
    if (const auto* toggle = node.as_boolean())
        return toggle->get() ? "true" : "false";
    fail("{}: expected text, a number, true or false, or a list of those", place_of(node.source()));
}

std::vector<std::string> texts_of(const toml::node& node) {
    if (!node.is_array())
        return {text_of(node)};
    std::vector<std::string> texts;
    for (const toml::node& item : *node.as_array())
        texts.push_back(text_of(item));
    return texts;
}

std::vector<const toml::table*> tables_of(const toml::node& node, std::string_view name) {
    if (!node.is_array_of_tables())
        fail("{}: write it as [[{}]], with two pairs of brackets", place_of(node.source()), name);
    std::vector<const toml::table*> tables;
    for (const toml::node& item : *node.as_array())
        tables.push_back(item.as_table());
    return tables;
}

Variables variables_of(const toml::node& node, const std::string& base) {
    if (!node.is_table())
        fail("{}: expected a table of name = value", place_of(node.source()));
    Variables variables;
    for (const auto& [key, value] : *node.as_table())
        variables[std::string(key.str())] = {text_of(value), base};
    return variables;
}

Chain passes_of(const toml::node& node, const std::string& base) {
    Chain chain;
    for (const toml::table* table : tables_of(node, "pass")) {
        PassCall call{.origin = place_of(table->source())};
        for (const auto& [key, value] : *table) {
            if (lowercase(key.str()) == "name")
                call.name = text_of(value);
            else
                call.settings.emplace_back(key.str(), Word{text_of(value), base, place_of(key.source())});
        }
        if (call.name.empty())
            fail("{}: this pass has no name", call.origin);
        chain.push_back(std::move(call));
    }
    return chain;
}

} // namespace fragbake
