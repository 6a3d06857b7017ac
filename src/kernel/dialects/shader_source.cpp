#include "kernel/dialects/shader_source.hpp"

#include "assets/godot_project.hpp"
#include "kernel/kernel.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <algorithm>
#include <filesystem>

namespace fragbake {
namespace {

constexpr size_t deepest_include = 25; // as in Godot

struct Reader {
    const AssetSource& assets;
    ShaderSource source{};
    std::vector<std::string> open{};

    [[nodiscard]] std::string text_of(const std::string& path) const {
        return within(path, [&] { return as_text(assets.read(path)); });
    }

    // As in Godot, a file that is included twice counts once.
    void include(const std::vector<Token*>& line) {
        if (line.size() != 3 || line[2]->kind != Token::Kind::string || line[2]->text.size() < 3)
            refuse(source, *line[0], "expected #include \"FILE\"");
        const std::string from = open.back();
        std::string path;
        std::string text;
        within(fmt::format("{}:{}", from, line[0]->line), [&] {
            const std::string written = line[2]->text.substr(1, line[2]->text.size() - 2);
            path = std::filesystem::path(resolve_godot_path(written, from)).lexically_normal();
            if (std::ranges::count(open, path) > 0)
                fail("the includes form a cycle: {} -> {}", join(open, " -> "), path);
            if (open.size() > deepest_include)
                fail("includes are nested more than {} deep", deepest_include);
            text = text_of(path);
        });
        if (std::ranges::count(source.files, path) == 0)
            add(path, text);
    }

    void add(const std::string& path, const std::string& text) {
        std::vector<Token> tokens = tokenize(text + "\n", int(source.files.size()));
        source.files.push_back(path);
        open.push_back(path);
        for (auto next = tokens.begin(); next != tokens.end();) {
            const auto end = next->in_directive
                                 ? std::ranges::find(next, tokens.end(), false, &Token::in_directive)
                                 : next + 1;
            const std::vector<Token*> line = code_of({next, end});
            const std::string directive = line.size() > 1 ? line[1]->text : "";
            if (directive == "include")
                include(line);
            else if (directive != "version" && directive != "extension") // the stage has its own
                source.tokens.insert(source.tokens.end(), next, end);
            next = end;
        }
        open.pop_back();
    }
};

} // namespace

ShaderSource read_source(const std::string& path, const AssetSource& assets) {
    Reader reader{assets};
    reader.add(std::filesystem::path(path).lexically_normal(), reader.text_of(path));
    return std::move(reader.source);
}

void surround(ShaderSource& source, const std::string& name) {
    const std::vector<Token> before = tokenize(library_text(name));
    const std::vector<Token> after = tokenize(library_text(name + "-main"));
    source.tokens.insert(source.tokens.begin(), before.begin(), before.end());
    source.tokens.insert(source.tokens.end(), after.begin(), after.end());
}

std::vector<Statement> statements_of(ShaderSource& source) {
    std::vector<Statement> statements;
    bool ended = true;
    int depth = 0;
    for (Token* token : code_of(source.tokens)) {
        if (token->in_directive)
            continue;
        if (ended)
            statements.emplace_back();
        statements.back().push_back(token);
        depth += nesting_of(*token);
        ended = depth == 0 &&
                (token->text == ";" || (token->text == "}" && !function_name(statements.back()).empty()));
    }
    return statements;
}

std::string function_name(const Statement& statement) {
    const auto mark = std::ranges::find_if(statement, [](const Token* token) {
        return token->text == "(" || token->text == "=" || token->text == ":" || token->text == "{";
    });
    const bool defines = mark != statement.end() && mark != statement.begin() && (*mark)->text == "(" &&
                         statement.back()->text == "}";
    return defines ? mark[-1]->text : "";
}

void erase(const Statement& tokens) {
    for (Token* token : tokens) {
        token->kind = Token::Kind::space;
        token->text = " ";
    }
}

size_t count_mentions(const ShaderSource& source, std::string_view name) {
    return size_t(std::ranges::count(source.tokens, name, &Token::text));
}

void refuse(const ShaderSource& source, const Token& at, std::string_view cause) {
    fail("{}:{}: {}", source.files[at.file], at.line, cause);
}

GlslText stage_text(const ShaderSource& source, std::string_view declarations) {
    GlslText text;
    text.add(library_text("foreign"));
    text.add(declarations);
    text.add(library_text("rounding"));
    for (auto first = source.tokens.begin(); first != source.tokens.end();) {
        const auto end = std::find_if(first, source.tokens.end(),
                                      [&](const Token& token) { return token.file != first->file; });
        // Without the line break that reading added, a fault at the end is put on a line that exists.
        std::string code = join_tokens({first, end});
        code.erase(code.find_last_not_of(" \n") + 1);
        text.add(code, source.files[first->file], first->line);
        first = end;
    }
    return text;
}

} // namespace fragbake
