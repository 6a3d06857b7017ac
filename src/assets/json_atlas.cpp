// Aseprite's and TexturePacker's JSON, which are the same as far as frames go.

#include "assets/asset_file.hpp"
#include "assets/atlas_formats.hpp"
#include "assets/json_tree.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace fragbake {
namespace {

using Json = nlohmann::ordered_json;

const JsonValue* member(const JsonValue& object, std::string_view key) {
    const auto found = std::ranges::find(object.items, key, &JsonValue::key);
    return found == object.items.end() ? nullptr : &*found;
}

int number_in(const JsonValue& object, std::string_view key) {
    const JsonValue* value = member(object, key);
    if (value == nullptr)
        fail("\"{}\" has no \"{}\"", object.key, key);
    return atlas_number(parse_number(value->text), key);
}

Size size_in(const JsonValue& object) {
    return {number_in(object, "w"), number_in(object, "h")};
}

// A rotated frame's `w` and `h` are its upright size.
Frame read_frame(const JsonValue& entry, Size sheet) {
    const JsonValue* stored = member(entry, "frame");
    if (stored == nullptr)
        fail("it has no \"frame\" rectangle");
    if (member(entry, "triangles") != nullptr)
        fail("it is packed as a polygon, so its rectangle may hold other sprites; export with rectangle "
             "trimming");
    const JsonValue* rotated = member(entry, "rotated");
    Frame frame{size_in(*stored), whole(size_in(*stored)), number_in(*stored, "x"), number_in(*stored, "y"),
                rotated != nullptr && rotated->text == "true"};
    if (const JsonValue* size = member(entry, "sourceSize"))
        frame.size = size_in(*size);
    if (const JsonValue* trim = member(entry, "spriteSourceSize"))
        frame.content = {number_in(*trim, "x"), number_in(*trim, "y"), frame.content.width,
                         frame.content.height};
    // Aseprite's inner padding is part of the rectangle, but not of the source size.
    if (const JsonValue* trimmed = member(entry, "trimmed"); trimmed != nullptr && trimmed->text == "false")
        frame.size = {std::max(frame.size.width, frame.content.right()),
                      std::max(frame.size.height, frame.content.bottom())};
    return checked_frame(frame, sheet);
}

std::vector<Frame> read_frames(const JsonValue& list, Size sheet) {
    std::vector<Frame> frames;
    std::set<std::string_view> keys;
    for (const JsonValue& entry : list.items) {
        const JsonValue* file = member(entry, "filename");
        const std::string name = file != nullptr     ? file->text
                                 : entry.key.empty() ? std::to_string(frames.size())
                                                     : entry.key;
        if (list.kind == JsonValue::Kind::object && !keys.insert(entry.key).second)
            fail_at(entry.line, "two frames are named '{}'; export them as an array", name);
        frames.push_back(on_line(entry.line, [&] {
            return within("frame '" + name + "'", [&] { return read_frame(entry, sheet); });
        }));
    }
    return frames;
}

void write_size(Json& object, Size size) {
    object["w"] = size.width;
    object["h"] = size.height;
}

void write_rect(Json& object, Rect rect) {
    object["x"] = rect.x;
    object["y"] = rect.y;
    write_size(object, rect.size());
}

void write_frame(Json& entry, const Frame& frame) {
    write_rect(entry["frame"], {frame.sheet_x, frame.sheet_y, frame.content.width, frame.content.height});
    entry["rotated"] = frame.rotated;
    entry["trimmed"] = frame.content != whole(frame.size);
    write_rect(entry["spriteSourceSize"], frame.content);
    write_size(entry["sourceSize"], frame.size);
}

// A picture may have been padded to a square power of two since it was packed, which never doubles its
// longer side.
bool could_be(Size sheet, Size stated) {
    return contains(whole(sheet), whole(stated)) &&
           std::max(sheet.width, sheet.height) < 2 * std::max(stated.width, stated.height);
}

// Phaser's variant wraps each page in "textures", with its image and size beside its frames.
const JsonValue& page_of(const JsonValue& root) {
    const JsonValue* pages = member(root, "textures");
    if (pages == nullptr || member(root, "frames") != nullptr)
        return root;
    if (pages->kind != JsonValue::Kind::list || pages->items.size() != 1)
        fail_at(pages->line, "it describes {}; export one file for each",
                counted(pages->items.size(), "image"));
    return pages->items[0];
}

} // namespace

Atlas parse_json_atlas(const std::string& text, Size sheet) {
    // The tree has lines for errors, and the document is what gets written back.
    const JsonValue root = parse_json_tree(text);
    const JsonValue& page = page_of(root);
    const bool paged = &page != &root;
    const JsonValue* list = member(page, "frames");
    if (list == nullptr || std::ranges::count(page.items, "frames", &JsonValue::key) > 1)
        fail("it needs one \"frames\" list, as Aseprite and TexturePacker write");
    const JsonValue* meta = paged ? &page : member(root, "meta");
    if (const JsonValue* size = meta != nullptr ? member(*meta, "size") : nullptr)
        if (const Size stated = on_line(size->line, [&] { return size_in(*size); }); !could_be(sheet, stated))
            fail_at(size->line, "it describes a {} image, and this one is {}", to_string(stated),
                    to_string(sheet));
    if (meta != nullptr && meta->kind != JsonValue::Kind::object)
        fail_at(meta->line, "\"meta\" is not an object");

    const std::vector<Frame> old = read_frames(*list, sheet);
    return {old,
            [old, paged, text](const std::vector<Frame>& frames, const std::string& image_name, Size size) {
                Json document = Json::parse(text, nullptr, true, true);
                Json& own_page = paged ? document["textures"][0] : document;
                size_t i = 0;
                for (Json& entry : own_page["frames"]) {
                    if (frames[i] != old[i])
                        write_frame(entry, frames[i]);
                    ++i;
                }
                Json& own_meta = paged ? own_page : document["meta"];
                own_meta["image"] = image_name;
                write_size(own_meta["size"], size);
                return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
            }};
}

} // namespace fragbake
