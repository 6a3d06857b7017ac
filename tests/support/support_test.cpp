#include "fixtures/folder.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/memo.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

#include <atomic>
#include <cstring>
#include <thread>

namespace fragbake::test {
namespace {

using testing::ElementsAre;

TEST(Text, SplitKeepsEmptyPartsAndWordsDoesNot) {
    EXPECT_THAT(split(" a ,, b", ','), ElementsAre("a", "", "b"));
    EXPECT_THAT(words("\ta  b\r\n"), ElementsAre("a", "b"));
    EXPECT_EQ(join({"", "a", ""}, "-"), "-a-");
    EXPECT_EQ(replace_all("aaa", "a", "aa"), "aaaaaa");
}

TEST(Text, LinesKeepTheirNumbers) {
    const std::vector<Line> found = lines("a\n\n  \n b ");
    ASSERT_EQ(found.size(), 2);
    EXPECT_EQ(found[1].number, 4);
    EXPECT_EQ(found[1].text, "b");
}

TEST(Text, NumbersAreWholeWordsAndFinite) {
    EXPECT_EQ(to_number(" +1.5e2 "), 150);
    EXPECT_EQ(to_number("-.25"), -0.25);
    for (const char* text : {"", "1,5", "1x", "nan", "inf", "1e40", "0x10"})
        EXPECT_EQ(to_number(text), std::nullopt) << text;
    EXPECT_EQ(parse_integer("9", 0, 9), 9);
    for (const char* text : {"10", "-1", "1.5"})
        EXPECT_THAT([&] { parse_integer(text, 0, 9); }, fails_with("whole number from 0 to 9"));
}

TEST(Text, SuggestsTheNearMissOrElseListsTheChoices) {
    const std::vector<std::string> known{"outline", "gradient-map"};
    EXPECT_EQ(suggestion("OUTLIEN", known), "; did you mean 'outline'?");
    EXPECT_EQ(suggestion("grad", known), "; did you mean 'gradient-map'?");
    EXPECT_EQ(suggestion("zzz", known), "; choose from outline, gradient-map");
}

TEST(Files, TextLosesItsByteOrderMarkAndCarriageReturns) {
    EXPECT_EQ(as_text("\xef\xbb\xbfone\r\ntwo\rthree"), "one\ntwo\nthree");
    EXPECT_THAT([] { as_text("\xff\xfex"); }, fails_with("UTF-16"));
}

TEST(Files, PathsComeApartAndTogether) {
    EXPECT_EQ(extension_of("a.b/c.PNG"), "png");
    EXPECT_EQ(extension_of("a.b/c"), "");
    EXPECT_EQ(folder_of("a/b/c"), "a/b");
    EXPECT_EQ(folder_of("/c"), "/");
    EXPECT_EQ(resolve("a/", "b"), "a/b");
    EXPECT_EQ(resolve("a", "/b"), "/b");
}

TEST(Files, ReadingGivesTheBytesOrTheCause) {
    const Folder folder;
    folder.write("empty", "");
    EXPECT_EQ(read_file(folder.path("empty")), "");
    EXPECT_THAT([&] { read_file(folder.path("missing")); }, fails_with("No such file"));
    EXPECT_THAT([&] { read_file(folder.path()); }, fails_with("directory"));
}

TEST(Errors, GatherThePlacesThatTheyPassThrough) {
    EXPECT_THAT([] { within("file", [] { within("", [] { within("pass", [] { fail("{}", 1); }); }); }); },
                fails_with("file: pass: 1"));
}

struct Parallel : testing::Test {
    Parallel() { set_worker_count(4); }
    ~Parallel() override { set_worker_count(1); }
};

TEST_F(Parallel, NestedLoopsVisitEachItemOnce) {
    constexpr size_t side = 50;
    std::vector<int> visits(side * side);
    parallel_for(side, [&](size_t y) { parallel_for(side, [&](size_t x) { ++visits[y * side + x]; }); });
    parallel_rows(int(visits.size()), 1000, [&](int first, int end) {
        for (int row = first; row < end; ++row)
            visits[row] += 10;
    });
    EXPECT_THAT(visits, testing::Each(11));
}

TEST_F(Parallel, AThreadThatWorksAloneTakesEveryItem) {
    const WorkingAlone alone;
    std::vector<std::thread::id> takers(50);
    parallel_for(takers.size(), [&](size_t item) {
        std::this_thread::sleep_for(std::chrono::microseconds(200)); // A helper would have time to start.
        takers[item] = std::this_thread::get_id();
    });
    EXPECT_THAT(takers, testing::Each(std::this_thread::get_id()));
}

TEST_F(Parallel, TheLowestItemsErrorWins) {
    const auto fail_from_seven = [](size_t item) {
        if (item >= 7)
            fail("item {}.", item);
    };
    EXPECT_THAT([&] { parallel_for(100, fail_from_seven); }, fails_with("item 7."));
}

TEST_F(Parallel, AMemoMakesEachValueOnce) {
    Memo<size_t, size_t> memo;
    std::atomic<int> made = 0;
    parallel_for(300, [&](size_t i) {
        const auto make = [&] {
            ++made;
            return i % 3;
        };
        EXPECT_EQ(memo.get(i % 3, make), i % 3);
    });
    EXPECT_EQ(made, 3);
}

TEST(Memory, ZerosFillExactlyTheirStretchAtAnySize) {
    for (const size_t bytes : {size_t{5000}, (size_t{129} << 20) + 7}) {
        const Buffer buffer = allocate(bytes + 2);
        std::memset(buffer.get(), 1, bytes + 2);
        fill_with_zeros(buffer.get() + 1, bytes);
        EXPECT_EQ(buffer.get()[0], 1);
        EXPECT_EQ(std::memchr(buffer.get() + 1, 1, bytes + 1), buffer.get() + 1 + bytes);
    }
}

} // namespace
} // namespace fragbake::test
