#pragma once

// A slot map: generational handles for items that live in packed arrays.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <steer/core/detail/reset_on_move.hpp>

namespace steer::detail::inline STEER_ISA {

// Maps handles to indices in packed arrays, where a removal moves the last item into the gap. A handle names
// a slot, which follows its item. Each reuse of a slot raises its generation, which makes old handles stale.
template <class Handle>
class HandleTable {
public:
    // Returns the handle of a new item, which the caller appends to its arrays.
    Handle add() {
        const std::uint32_t index = count_;
        if (index == slot_at_.size()) {
            slot_at_.push_back(index);
            slots_.push_back({index, 0});
        }
        std::uint32_t& generation = slots_[slot_at_[index]].generation;
        if (++generation == 0) generation = 1;  // 0 marks an empty handle
        count_ = index + 1;
        return handle_at(index);
    }

    // Frees the handle's slot and removes its item from the given arrays. False for a stale handle.
    template <class... Items>
    bool remove(Handle handle, std::vector<Items>&... arrays) {
        const auto index = index_of(handle);
        if (!index) return false;
        const std::uint32_t last = count_ - 1;
        std::swap(slot_at_[*index], slot_at_[last]);
        slots_[slot_at_[*index]].index = static_cast<std::uint32_t>(*index);
        slots_[handle.slot].index = last;
        count_ = last;
        [[maybe_unused]] const auto remove_from = [&](auto& array) {
            if (array.empty()) return;  // the container does not use it yet
            std::swap(array[*index], array.back());
            array.pop_back();
        };
        (remove_from(arrays), ...);
        return true;
    }

    // The item's index, or nullopt for an empty or stale handle.
    [[nodiscard]] std::optional<std::size_t> index_of(Handle handle) const {
        if (handle.slot >= slots_.size()) return std::nullopt;
        const Slot slot = slots_[handle.slot];
        if (slot.generation != handle.generation || slot.index >= count_) return std::nullopt;
        return slot.index;
    }

    [[nodiscard]] std::size_t size() const { return count_; }

    [[nodiscard]] Handle handle_at(std::size_t index) const {
        return {slot_at_[index], slots_[slot_at_[index]].generation};
    }

    // The last handle of each free slot, in the order in which `add` will use those slots.
    [[nodiscard]] std::vector<Handle> freed() const {
        std::vector<Handle> handles;
        for (std::size_t i = count_; i < slot_at_.size(); ++i) handles.push_back(handle_at(i));
        return handles;
    }

    // Makes it an empty table with these free slots. False unless they name each slot from 0 up once.
    bool set_freed(const std::vector<Handle>& handles) {
        constexpr std::uint32_t unset = ~std::uint32_t{0};
        *this = {};
        slots_.assign(handles.size(), {unset, 0});
        for (std::uint32_t index = 0; index < handles.size(); ++index) {
            const auto [slot, generation] = handles[index];
            if (slot >= slots_.size() || slots_[slot].index != unset) return false;
            slots_[slot] = {index, generation};
            slot_at_.push_back(slot);
        }
        return true;
    }

    void reserve(std::size_t count) {
        slots_.reserve(count);
        slot_at_.reserve(count);
    }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.slots_, self.slot_at_, self.count_);
    }

    [[nodiscard]] bool finish_loading() const {
        for (std::size_t index = 0; index < slot_at_.size(); ++index) {
            if (slot_at_[index] >= slots_.size() || slots_[slot_at_[index]].index != index) return false;
            if (index < count_ && !handle_at(index)) return false;
        }
        return slots_.size() == slot_at_.size() && count_ <= slots_.size();
    }

private:
    struct Slot {
        std::uint32_t index;
        std::uint32_t generation;
    };

    std::vector<Slot> slots_;
    std::vector<std::uint32_t> slot_at_;  // the slot of each item, followed by the free slots
    ResetOnMove<std::uint32_t> count_;    // the number of items
};

}  // namespace steer::detail::inline STEER_ISA
