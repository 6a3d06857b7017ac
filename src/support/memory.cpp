#include "support/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <mutex>

namespace fragbake {
namespace {

constexpr size_t granule = size_t{1} << 20;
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

// The smallest kept block that is large enough, or else the largest, to be grown: its pages are there
// already.
std::pair<size_t, uint8_t*> take_kept(size_t bytes) {
    Pool& kept = pool();
    const std::lock_guard lock(kept.mutex);
    auto fit = kept.blocks.lower_bound(bytes);
    if (fit != kept.blocks.begin() && (fit == kept.blocks.end() || fit->first > 4 * bytes))
        --fit;
    if (fit == kept.blocks.end() || fit->first > 4 * bytes)
        return {};
    const std::pair<size_t, uint8_t*> block = *fit;
    kept.bytes -= block.first;
    kept.blocks.erase(fit);
    return block;
}

std::pair<size_t, uint8_t*> take(size_t bytes) {
    const auto [size, block] = take_kept(bytes);
    if (size >= bytes)
        return {size, block};
    void* grown = block != nullptr
                      ? mremap(block, size, bytes, MREMAP_MAYMOVE)
                      : mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (grown == MAP_FAILED) {
        munmap(block, size);
        throw std::bad_alloc();
    }
    // Virtual machines hand free huge pages back to their host, so for a short run small ones come faster.
    if (bytes > most_kept)
        madvise(grown, bytes, MADV_HUGEPAGE);
    return {bytes, static_cast<uint8_t*>(grown)};
}

void give_back(size_t bytes, uint8_t* block) {
    Pool& kept = pool();
    const std::lock_guard lock(kept.mutex);
    kept.blocks.emplace(bytes, block);
    kept.bytes += bytes;
    while (kept.bytes > most_kept) {
        const auto largest = std::prev(kept.blocks.end());
        kept.bytes -= largest->first;
        munmap(largest->second, largest->first);
        kept.blocks.erase(largest);
    }
}

} // namespace

Buffer allocate(size_t bytes) {
    if (bytes < granule)
        return Buffer(new uint8_t[bytes]);
    const auto block = take((bytes + granule - 1) / granule * granule);
    return {block.second, [size = block.first](uint8_t* done) { give_back(size, done); }};
}

void fill_with_zeros(uint8_t* start, size_t bytes) {
    if (bytes > most_kept) {
        // Pages that are handed back come again as zeros.
        const auto page = size_t(sysconf(_SC_PAGESIZE));
        const size_t head = -reinterpret_cast<uintptr_t>(start) % page;
        const size_t pages = (bytes - head) / page * page;
        if (madvise(start + head, pages, MADV_DONTNEED) == 0) {
            std::memset(start, 0, head);
            start += head + pages;
            bytes -= head + pages;
        }
    }
    std::memset(start, 0, bytes);
}

} // namespace fragbake
