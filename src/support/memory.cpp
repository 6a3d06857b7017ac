#include "support/memory.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <map>
#include <mutex>

namespace fragbake {
namespace {

constexpr size_t huge_page = size_t{2} << 20;
constexpr size_t most_kept = size_t{128} << 20;

struct Pool {
    std::mutex mutex;
    std::multimap<size_t, uint8_t*> blocks;
    size_t bytes = 0;
};

Pool& pool() {
    // Never destroyed: other statics still hold buffers at exit.
    static auto* instance = new Pool;
    return *instance;
}

std::pair<size_t, uint8_t*> take(size_t bytes) {
    Pool& kept = pool();
    {
        const std::lock_guard lock(kept.mutex);
        const auto fit = kept.blocks.lower_bound(bytes);
        if (fit != kept.blocks.end() && fit->first <= 2 * bytes) {
            const std::pair<size_t, uint8_t*> block = *fit;
            kept.bytes -= block.first;
            kept.blocks.erase(fit);
            return block;
        }
    }
    void* fresh = std::aligned_alloc(huge_page, bytes);
    if (fresh == nullptr)
        throw std::bad_alloc();
    madvise(fresh, bytes, MADV_HUGEPAGE);
    return {bytes, static_cast<uint8_t*>(fresh)};
}

void give_back(size_t bytes, uint8_t* block) {
    Pool& kept = pool();
    const std::lock_guard lock(kept.mutex);
    kept.blocks.emplace(bytes, block);
    kept.bytes += bytes;
    while (kept.bytes > most_kept) {
        const auto largest = std::prev(kept.blocks.end());
        kept.bytes -= largest->first;
        std::free(largest->second);
        kept.blocks.erase(largest);
    }
}

} // namespace

Buffer allocate(size_t bytes) {
    if (bytes < huge_page / 2)
        return Buffer(new uint8_t[bytes]);
    const auto block = take((bytes + huge_page - 1) / huge_page * huge_page);
    return {block.second, [size = block.first](uint8_t* done) { give_back(size, done); }};
}

} // namespace fragbake
