#include "batch/journal.hpp"

#include "fixtures/folder.hpp"

namespace fragbake::test {
namespace {

TEST(Journal, DamageCostsOnlyTheRecordsThatItTouches) {
    const Folder folder;
    for (const uint64_t key : {1, 2, 3})
        Journal(folder.path(), false).add({.key = key});
    folder.write(".fragbake/journal", folder.read(".fragbake/journal").erase(sizeof(Record) + 5, 7));
    const Journal journal(folder.path(), true);
    EXPECT_NE(journal.find(1), nullptr);
    EXPECT_EQ(journal.find(2), nullptr);
    EXPECT_NE(journal.find(3), nullptr);
}

TEST(Journal, IsCompactedOnlyWhileNobodyElseWrites) {
    const Folder folder;
    {
        const Journal first(folder.path(), false);
        for (uint64_t recipe = 0; recipe < 9; ++recipe)
            first.add({.key = 1, .recipe = recipe});
        Journal(folder.path(), false).add({.key = 2});
        first.add({.key = 3});
    }
    EXPECT_EQ(Journal(folder.path(), false).find(1)->recipe, 8);
    EXPECT_EQ(folder.read(".fragbake/journal").size(), 3 * sizeof(Record));
}

} // namespace
} // namespace fragbake::test
