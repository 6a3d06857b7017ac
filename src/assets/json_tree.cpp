#include "assets/json_tree.hpp"

#include "assets/asset_file.hpp"
#include "assets/palette_formats.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

namespace fragbake {
namespace {

using Json = nlohmann::ordered_json;
using Kind = JsonValue::Kind;

// Receives nlohmann's events. They carry no position, so it asks the stream how far the parser has read.
class TreeBuilder final : public Json::json_sax_t {
public:
    TreeBuilder(std::string_view text, std::istream& stream) : text_(text), stream_(stream) {}

    JsonValue take() { return std::move(open_.front().items.front()); }

    bool null() override { return add(Kind::literal, "null"); }
    bool boolean(bool value) override { return add(Kind::literal, value ? "true" : "false"); }
    bool number_integer(int64_t value) override { return add(Kind::literal, std::to_string(value)); }
    bool number_unsigned(uint64_t value) override { return add(Kind::literal, std::to_string(value)); }
    // With its point, so that 1.0 is not taken for the 1 of a colour that runs to 255.
    bool number_float(double value, const std::string&) override {
        return add(Kind::literal, Json(value).dump());
    }
    bool string(std::string& value) override { return add(Kind::string, value); }
    bool binary(Json::binary_t&) override { return false; }
    bool start_object(size_t) override { return open(Kind::object); }
    bool start_array(size_t) override { return open(Kind::list); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        key_ = name;
        return true;
    }

    bool parse_error(size_t, const std::string&, const Json::exception& error) override {
        // The message starts with the exception's id and the position.
        const std::string_view message = error.what();
        const size_t dash = message.find(" - ");
        fail_at(line(), "it is not valid JSON: {}",
                message.substr(dash == std::string_view::npos ? message.find(' ') + 1 : dash + 3, 200));
    }

private:
    // Leaves out the last character read, which after a number may be the line's end.
    int line() {
        const auto read = size_t(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        for (; counted_ + 1 < std::min(read, text_.size()); ++counted_)
            line_ += text_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    bool add(Kind kind, std::string text) {
        open_.back().items.push_back({kind, line(), std::exchange(key_, {}), std::move(text)});
        return true;
    }

    bool open(Kind kind) {
        constexpr size_t deepest = 32;
        if (open_.size() > deepest)
            fail_at(line(), "it is nested more than {} deep", deepest);
        open_.push_back({kind, line(), std::exchange(key_, {})});
        return true;
    }

    bool close() {
        open_[open_.size() - 2].items.push_back(std::move(open_.back()));
        open_.pop_back();
        return true;
    }

    std::string_view text_;
    std::istream& stream_;
    size_t counted_ = 0;
    int line_ = 1;
    std::string key_;
    std::vector<JsonValue> open_{1}; // the first holds the document
};

} // namespace

JsonValue parse_json_tree(const std::string& text) {
    std::istringstream stream(text);
    TreeBuilder builder(text, stream);
    Json::sax_parse(stream, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return builder.take();
}

Color json_color(const JsonValue& value) {
    return on_line(value.line, [&] {
        if (value.kind == Kind::string)
            return parse_color(value.text);
        if (value.kind != Kind::list)
            fail("expected a colour, such as \"#ff8800\" or [255, 136, 0]");
        std::vector<std::string_view> levels;
        for (const JsonValue& level : value.items)
            levels.push_back(level.text);
        return color_of_levels(levels);
    });
}

Palette json_colors(const JsonValue& list) {
    if (list.kind != Kind::list || list.items.empty())
        fail_at(list.line, "expected a list of colours, such as [\"#000\", \"#ff8800\"]");
    Palette colors;
    for (const JsonValue& item : list.items)
        colors.push_back(json_color(item));
    return colors;
}

} // namespace fragbake
