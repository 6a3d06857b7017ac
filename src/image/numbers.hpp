#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace fragbake {

// Numbers keys in the order in which they are first seen. It is asked for every pixel, which
// std::unordered_map is several times too slow for.
template <class Key>
class Numbers {
public:
    uint32_t number_of(Key key) {
        const Slot slot = slots_[home_of(key)];
        return slot.key == key && slot.number != vacant ? slot.number : search_or_add(key);
    }

    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }

private:
    static constexpr uint32_t vacant = UINT32_MAX;
    struct Slot {
        Key key = 0;
        uint32_t number = vacant;
    };

    [[nodiscard]] size_t home_of(Key key) const { return (key * 0x9e3779b97f4a7c15ULL) >> (64 - bits_); }

    Slot* find(Key key) {
        size_t at = home_of(key);
        while (slots_[at].key != key && slots_[at].number != vacant)
            at = (at + 1) & (slots_.size() - 1);
        return &slots_[at];
    }

    [[gnu::noinline]] uint32_t search_or_add(Key key) {
        Slot* slot = find(key);
        if (slot->number != vacant)
            return slot->number;
        *slot = {key, uint32_t(keys_.size())};
        keys_.push_back(key);
        // A key that is not at home costs a mispredicted branch, so the table is roomy while it fits the
        // cache.
        if (keys_.size() * (bits_ < 16 ? 16 : 4) > slots_.size())
            grow();
        return uint32_t(keys_.size() - 1);
    }

    void grow() {
        bits_ += 2;
        slots_.assign(size_t{1} << bits_, {});
        for (uint32_t number = 0; number < keys_.size(); ++number)
            *find(keys_[number]) = {keys_[number], number};
    }

    int bits_ = 8;
    std::vector<Slot> slots_ = std::vector<Slot>(256);
    std::vector<Key> keys_;
};

using ColorNumbers = Numbers<uint32_t>;

} // namespace fragbake
