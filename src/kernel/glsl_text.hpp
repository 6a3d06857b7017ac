#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fragbake {

// Generated GLSL that remembers which file each line came from. Drivers lose track of `#line`.
class GlslText {
public:
    // Both end the text with a line break if it has none.
    void add(std::string_view generated) { add(generated, "", 0); }
    void add(std::string_view code, const std::string& file, int first_line);
    void add(const GlslText& other);

    [[nodiscard]] const std::string& text() const { return text_; }

    // A compiler's log for this text, as "file:line: message" lines.
    [[nodiscard]] std::string explain(std::string_view log) const;

private:
    struct Piece {
        int start = 0; // its first line here
        std::string file;
        int first_line = 0;
    };
    std::string text_;
    std::vector<Piece> pieces_;
    int lines_ = 0;
};

} // namespace fragbake
