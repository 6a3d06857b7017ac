#include "fixtures/folder.hpp"

namespace fragbake::test {
namespace {

using testing::HasSubstr;

struct Install : testing::Test, Folder {
    void SetUp() override {
        ASSERT_THAT(shell("cmake --install '" FRAGBAKE_BINARY_DIR
                          "' --prefix \"$PWD/first\" && mv first 'moved here'"),
                    succeeds());
    }
    std::string completions_of(const std::string& line) {
        return shell("COMP_LINE='" + line +
                     "' bash -c '. moved*/share/bash-completion/completions/fragbake; "
                     "COMP_POINT=999 COMP_WORDBREAKS==; _fragbake; echo -n ${COMPREPLY[*]}'")
            .out;
    }
};

TEST_F(Install, AMovedCopyBakesPngAndTgaThroughALink) {
    save("art/a.png", noise({4, 4}));
    save("art/b.tga", noise({4, 4}));
    EXPECT_THAT(shell("ln -s moved*/bin/fragbake link && ./link run art -o out --preset spooky"), succeeds());
    EXPECT_THAT(image("out/b.tga"), looks_like(image("out/a.png")));
}

TEST_F(Install, TheManPageHasCommandsOptionsAndPasses) {
    const std::string page = read("moved here/share/man/man1/fragbake.1");
    for (const char* words : {"fragbake build [file]", "\\-\\-depfile", "gradient\\-map", "spooky"})
        EXPECT_THAT(page, HasSubstr(words));
}

TEST_F(Install, BashCompletesCommandsOptionsPassesAndPresets) {
    EXPECT_EQ(completions_of("fragbake -q bu"), "build");
    EXPECT_EQ(completions_of("fragbake run --incr"), "--incremental");
    EXPECT_EQ(completions_of("fragbake run --depth "), "16 8 float");
    EXPECT_EQ(completions_of("fragbake run --preset spo"), "spooky");
    EXPECT_EQ(completions_of("fragbake run -p outl"), "outline");
    EXPECT_EQ(completions_of("fragbake run -p outline color=red wi"), "width=");
    EXPECT_EQ(completions_of("fragbake run -p outline side=in"), "inside");
    EXPECT_EQ(completions_of("fragbake run -p outline -o "), "");
}

} // namespace
} // namespace fragbake::test
