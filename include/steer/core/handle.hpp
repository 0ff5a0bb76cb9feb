#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/reset_on_move.hpp>

namespace steer {

namespace detail {

// The tag keeps a wall's handle from being taken for an agent's.
template <class Tag>
struct Handle {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;  // 0 names nothing

    explicit operator bool() const { return generation != 0; }
    bool operator==(const Handle&) const = default;
};

struct ObstacleTag;
struct BoidTag;
struct AgentTag;

}  // namespace detail

// Each names an item in a container. Once the item is removed the handle is refused, even if its slot is
// reused.
using ObstacleHandle = detail::Handle<detail::ObstacleTag>;
using BoidHandle = detail::Handle<detail::BoidTag>;
using AgentHandle = detail::Handle<detail::AgentTag>;

namespace detail {

// Maps handles to indices in packed arrays, where a removal moves the last item into the gap.
template <class Handle>
class HandleTable {
public:
    // The handle of a new last item.
    Handle add() {
        if (count_ == slot_at_.size()) {
            slot_at_.push_back(count_);
            slots_.push_back({count_, 0});
        }
        ++slots_[slot_at_[count_]].generation;
        count_ = count_ + 1;
        return handle_at(count_ - 1);
    }

    // Removes the item from the given arrays too. False for a stale handle.
    template <class... Items>
    bool remove(Handle handle, std::vector<Items>&... arrays) {
        const auto index = index_of(handle);
        if (!index) return false;
        count_ = count_ - 1;
        std::swap(slot_at_[*index], slot_at_[count_]);
        slots_[slot_at_[*index]].index = static_cast<std::uint32_t>(*index);
        slots_[handle.slot].index = count_;
        ((std::swap(arrays[*index], arrays.back()), arrays.pop_back()), ...);
        return true;
    }

    [[nodiscard]] std::optional<std::size_t> index_of(Handle handle) const {
        if (handle.slot >= slots_.size()) return std::nullopt;
        const Slot slot = slots_[handle.slot];
        if (slot.generation != handle.generation || slot.index >= count_) return std::nullopt;
        return slot.index;
    }

    [[nodiscard]] Handle handle_at(std::size_t index) const {
        return {slot_at_[index], slots_[slot_at_[index]].generation};
    }

    void reserve(std::size_t count) {
        slots_.reserve(count);
        slot_at_.reserve(count);
    }

private:
    struct Slot {
        std::uint32_t index;
        std::uint32_t generation;
    };

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> slot_at_;  // by index; those from count_ on are free
    ResetOnMove<std::uint32_t> count_;
};

}  // namespace detail
}  // namespace steer
