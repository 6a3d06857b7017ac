// The XML of Sparrow and Starling, which Kenney's packs and Adobe Animate use too.

#include "assets/asset_file.hpp"
#include "assets/atlas_formats.hpp"

#include <pugixml.hpp>

#include <sstream>

namespace fragbake {
namespace {

int line_at(std::string_view text, ptrdiff_t offset) {
    return 1 + int(std::ranges::count(text.substr(0, std::max<ptrdiff_t>(offset, 0)), '\n'));
}

pugi::xml_node load(pugi::xml_document& document, const std::string& text) {
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_full, pugi::encoding_utf8);
    if (!parsed)
        fail_at(line_at(text, parsed.offset), "it is not valid XML: {}", lowercase(parsed.description()));
    const pugi::xml_node root = document.child("TextureAtlas");
    if (!root || !root.child("SubTexture"))
        fail("it is not Sparrow XML, which has <SubTexture> elements inside a <TextureAtlas>");
    return root;
}

// A rotated frame's `width` and `height` are as it lies in the sheet, and the offsets are negated.
Frame read_frame(const pugi::xml_node& node, Size sheet) {
    const auto number = [&](const char* name, std::optional<int> fallback = {}) {
        const pugi::xml_attribute attribute = node.attribute(name);
        if (!attribute && !fallback)
            fail("it has no {}", name);
        return attribute ? atlas_number(parse_number(attribute.value()), name) : *fallback;
    };
    const bool rotated = node.attribute("rotated").as_bool();
    const int width = number(rotated ? "height" : "width");
    const int height = number(rotated ? "width" : "height");
    const Size size{number("frameWidth", 0), number("frameHeight", 0)};
    const Rect content = size.area() == 0 ? Rect{0, 0, width, height}
                                          : Rect{-number("frameX", 0), -number("frameY", 0), width, height};
    return checked_frame(
        {size.area() == 0 ? content.size() : size, content, number("x"), number("y"), rotated}, sheet);
}

pugi::xml_attribute attribute_of(pugi::xml_node node, const char* name) {
    return node.attribute(name) ? node.attribute(name) : node.append_attribute(name);
}

void write_frame(pugi::xml_node node, const Frame& frame) {
    const Rect stored = frame.in_sheet();
    for (const auto& [name, value] :
         {std::pair("x", stored.x), {"y", stored.y}, {"width", stored.width}, {"height", stored.height}})
        attribute_of(node, name) = value;
    if (frame.content != whole(frame.size) || node.attribute("frameWidth"))
        for (const auto& [name, value] : {std::pair("frameX", -frame.content.x),
                                          {"frameY", -frame.content.y},
                                          {"frameWidth", frame.size.width},
                                          {"frameHeight", frame.size.height}})
            attribute_of(node, name) = value;
    if (frame.rotated || node.attribute("rotated"))
        attribute_of(node, "rotated") = frame.rotated;
}

} // namespace

Atlas parse_sparrow_atlas(const std::string& text, Size sheet) {
    pugi::xml_document original;
    std::vector<Frame> old;
    for (const pugi::xml_node& node : load(original, text).children("SubTexture")) {
        try {
            old.push_back(read_frame(node, sheet));
        } catch (const Error& error) {
            fail_at(line_at(text, node.offset_debug()), "frame '{}': {}", node.attribute("name").value(),
                    error.what());
        }
    }
    return {old, [old, text](const std::vector<Frame>& frames, const std::string& image_name, Size size) {
                pugi::xml_document document;
                const pugi::xml_node root = load(document, text);
                attribute_of(root, "imagePath") = image_name.c_str();
                root.attribute("width") = size.width; // These do nothing if the file has no such attribute.
                root.attribute("height") = size.height;
                size_t i = 0;
                for (const pugi::xml_node& node : root.children("SubTexture")) {
                    if (frames[i] != old[i])
                        write_frame(node, frames[i]);
                    ++i;
                }
                std::ostringstream out;
                document.save(out, "\t", pugi::format_indent | pugi::format_no_declaration);
                return out.str();
            }};
}

} // namespace fragbake
