#include "fixtures/folder.hpp"

namespace fragbake::test {
namespace {

using testing::HasSubstr;

// Drives real build tools over art with awkward names.
struct BuildTool : testing::Test, Folder {
    void SetUp() override {
        save("art/a b.png", pixels("f00"));
        save("art/State=On, 50%.png", pixels("f00"));
        save("my ramp.png", pixels("f00 00f"));
    }
    bool bakes(const std::string& tool) {
        const Exit exit = shell(tool);
        EXPECT_THAT(exit, succeeds());
        // File times are coarse, so this waits until a change would be newer than what was just built.
        EXPECT_THAT(shell("touch ../then ../now; until [ ../now -nt ../then ]; do touch ../now; done"),
                    succeeds());
        return exit.out.find("Baking") != std::string::npos;
    }
    void expect_follows_changes(const std::string& tool, const std::string& out) {
        const auto bakes_once = [&] { return bakes(tool) && !bakes(tool); };
        EXPECT_TRUE(bakes_once());
        save("my ramp.png", pixels("0f0 0f0"));
        EXPECT_TRUE(bakes_once());
        EXPECT_THAT(image(out + "/a b.png"), looks_like(pixels("0f0")));
        save("art/sub/new.png", pixels("fff"));
        EXPECT_TRUE(bakes_once());
        EXPECT_THAT(shell("rm " + out + "/sub/new.png"), succeeds());
        EXPECT_TRUE(bakes_once());
        EXPECT_THAT(shell("rm -r art/sub"), succeeds());
        EXPECT_TRUE(bakes(tool));
    }
    void expect_cmake_works(const std::string& generator) {
        write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.22)
project(game NONE)
find_package(fragbake 0.1 REQUIRED)
fragbake_add(green INPUTS art OUTPUT green OPTIONS -p gradient-map "gradient=my ramp.png")
fragbake_add(final INPUTS ${CMAKE_BINARY_DIR}/green OUTPUT final DEPENDS green OPTIONS -p tint "color=#0f0")
)");
        ASSERT_THAT(shell("cmake --install '" FRAGBAKE_BINARY_DIR
                          "' --prefix \"$PWD/first\" && mv first moved && "
                          "cmake -B b -DCMAKE_PREFIX_PATH=\"$PWD/moved\" -G '" +
                          generator + "'"),
                    succeeds());
        expect_follows_changes("cmake --build b", "b/final");
        EXPECT_FALSE(has(".fragbake"));
    }
    std::string call = "fragbake run art -o out --incremental --stamp s --depfile s.d -p gradient-map "
                       "'gradient=my ramp.png'";
};

TEST_F(BuildTool, Make) {
    save("art/#$.png", pixels("f00"));
    write("Makefile", "s:\n\t@echo Baking; " + call + "\n-include s.d\n");
    expect_follows_changes("make", "out");
}

TEST_F(BuildTool, Ninja) {
    save("art/#$.png", pixels("f00"));
    write("build.ninja", "rule r\n command = " + call +
                             "\n description = Baking\n depfile = s.d\n restat = 1\nbuild s: r\n");
    expect_follows_changes("ninja", "out");
}

TEST_F(BuildTool, CMakeWithNinja) {
    expect_cmake_works("Ninja");
}

TEST_F(BuildTool, CMakeWithMake) {
    expect_cmake_works("Unix Makefiles");
}

TEST_F(BuildTool, ResultsAsTargetsComeToRestInAScannedFolder) {
    write("Makefile", "out/my\\ ramp.png:\n\t@echo Baking; fragbake run . -o out --incremental --depfile "
                      "s.d\n-include s.d\n");
    EXPECT_TRUE(bakes("make"));
    EXPECT_FALSE(bakes("make"));
    save("art/State=On, 50%.png", pixels("00f"));
    EXPECT_TRUE(bakes("make"));
    EXPECT_FALSE(bakes("make"));
}

TEST_F(BuildTool, AFailureLeavesNoStampAndAnUnspellableNameKeepsTheRuleRunning) {
    write("Makefile", "s:\n\t@echo Baking; " + call + "\n-include s.d\n");
    write("art/a;b.png", "broken");
    EXPECT_THAT(shell("make").err, HasSubstr("a depfile cannot name"));
    EXPECT_FALSE(has("s"));
    save("art/a;b.png", pixels("f00"));
    EXPECT_TRUE(bakes("make") && bakes("make"));
}

} // namespace
} // namespace fragbake::test
