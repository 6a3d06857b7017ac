#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

namespace fragbake {

// Computes each key's value once, however many threads ask. Different keys are computed side by side.
template <class Key, class Value>
class Memo {
public:
    // Past `capacity` keys it forgets them all, which bounds its memory.
    explicit Memo(size_t capacity = SIZE_MAX) : capacity_(capacity) {}

    template <class Make>
    Value get(const Key& key, Make&& make) {
        const std::shared_ptr<Slot> slot = find(key);
        const std::lock_guard lock(slot->mutex);
        if (!slot->value)
            slot->value.emplace(make());
        return *slot->value;
    }

private:
    struct Slot {
        std::mutex mutex;
        std::optional<Value> value;
    };

    std::shared_ptr<Slot> find(const Key& key) {
        const std::lock_guard lock(mutex_);
        if (const auto found = slots_.find(key); found != slots_.end())
            return found->second;
        if (slots_.size() >= capacity_)
            slots_.clear();
        return slots_[key] = std::make_shared<Slot>();
    }

    size_t capacity_;
    std::mutex mutex_;
    std::map<Key, std::shared_ptr<Slot>> slots_;
};

} // namespace fragbake
