#include "fixtures/folder.hpp"

namespace fragbake::test {
namespace {

struct Alpha : testing::Test, Folder {
    Alpha() { save("in.png", pixels("f00 ff000080 ff00007f 0f00")); }
};

TEST_F(Alpha, TheRemediesThatErrorsNameWork) {
    for (const auto& [output, preset] : {std::pair{"out.jpg", "flatten"}, {"out.gif", "hard-alpha"}}) {
        const std::string run = std::string("run in.png -o ") + output + " ";
        const std::string remedy = std::string("--preset ") + preset;
        EXPECT_THAT(fragbake(run), exits_with(1, remedy));
        EXPECT_THAT(fragbake(run + remedy), succeeds());
    }
}

TEST_F(Alpha, FlattenLaysTheChainsResultOverTheBackground) {
    ASSERT_THAT(fragbake("run in.png -o out.png -p tint color=blue --preset flatten --set background=black"),
                succeeds());
    EXPECT_THAT(image("out.png"), looks_like(pixels("00f 000080 00007f 000")));
}

TEST_F(Alpha, HardAlphaSplitsAtOneHalfAndKeepsTheColors) {
    ASSERT_THAT(fragbake("run in.png -o out.png --preset hard-alpha"), succeeds());
    EXPECT_THAT(image("out.png"), looks_like(pixels("f00 f00 f000 0f00")));
}

TEST_F(Alpha, CheckSeesHiddenColorOnlyWhereTheChainMakesIt) {
    ASSERT_THAT(fragbake("run in.png -o out.png"), succeeds());
    EXPECT_THAT(fragbake("run in.png -o out.png -p bleed --check"), exits_with(1));
    ASSERT_THAT(fragbake("run in.png -o out.png -p bleed"), succeeds());
    EXPECT_THAT(fragbake("run in.png -o out.png -p bleed --check"), succeeds());
    EXPECT_THAT(fragbake("run in.png -o out.png --check"), succeeds());
}

} // namespace
} // namespace fragbake::test
