// The manual and the layout of the code say true things.

#include "fixtures/folder.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

#include <filesystem>

namespace fragbake::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> pages() {
    std::vector<std::string> names{"README.md"};
    for (const auto& entry : fs::directory_iterator(source_path("docs")))
        if (entry.path().extension() == ".md")
            names.push_back("docs/" + entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

// Each stretch of `text` from after `open` to before the next `close`.
std::vector<std::string> between(const std::string& text, const std::string& open, const std::string& close) {
    std::vector<std::string> found;
    for (size_t at = text.find(open); at != std::string::npos; at = text.find(open, at + 1))
        found.push_back(text.substr(at + open.size(), text.find(close, at + open.size()) - at - open.size()));
    return found;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, ItsCommandsRunAndItsLinksLeadSomewhere) {
    const std::string text = read_file(source_path(GetParam()));
    ASSERT_THAT(text, testing::StartsWith("# "));
    const Folder folder;
    fs::copy(source_path("samples"), folder.path("samples"), fs::copy_options::recursive);
    for (const std::string& block : between(text, "\n```sh\n", "\n```")) {
        folder.write("block.sh", block + "\n");
        EXPECT_THAT(folder.shell("bash -e -o pipefail block.sh"), succeeds()) << block;
    }
    for (const std::string& link : between(text, "](", ")")) {
        const std::string target =
            resolve(folder_of(source_path(GetParam())), link.substr(0, link.find('#')));
        EXPECT_TRUE(link.starts_with("http") || fs::exists(target)) << link;
    }
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()),
                         [](const auto& page) { return fs::path(page.param).stem().string(); });

TEST(Docs, ThePassesPageAndTheGalleryAreCurrent) {
    const std::string current = Folder().fragbake("passes --markdown").out;
    EXPECT_TRUE(read_file(source_path("docs/passes.md")) == current) << "run tools/make-docs";
    const std::vector<std::string> examples = between(current, "Example: `", "`");
    EXPECT_GT(examples.size(), 30);
    const std::string gallery = read_file(source_path("docs/gallery.md"));
    for (const std::string& example : examples)
        EXPECT_NE(gallery.find(".png " + example + "\n"), std::string::npos)
            << example << ": run tools/make-docs";
}

TEST(Architecture, IncludesPointOneWayAndOnlyGlKnowsOpenGl) {
    const std::vector<std::string> layers{"cli",    "batch",  "render", "gl",    "chain",
                                          "kernel", "assets", "codec",  "image", "support"};
    for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
        for (const auto& entry : fs::recursive_directory_iterator(source_path("src/" + *layer))) {
            const std::string text = entry.is_directory() ? "" : read_file(entry.path());
            for (const std::string& included : between(text, "\n#include \"", "/"))
                EXPECT_NE(std::find(layer, layers.end(), included), layers.end())
                    << entry.path() << " includes " << included;
            EXPECT_TRUE(*layer == "gl" || text.find("<glad/") == std::string::npos) << entry.path();
        }
    }
}

} // namespace
} // namespace fragbake::test
