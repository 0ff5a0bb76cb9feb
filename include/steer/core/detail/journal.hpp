#pragma once

// A container's latest edits, by which a cache catches up at a cost that follows what has changed.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/core/detail/isa.hpp>
#include <steer/core/detail/lists.hpp>

namespace steer::detail::inline STEER_ISA {

// It keeps at least the last `Capacity` edits.
template <std::semiregular Edit, std::size_t Capacity = 2048>
class Journal {
public:
    // `before` is the container's fingerprint before the edit.
    void record(std::uint64_t before, const Edit& edit) {
        constexpr std::size_t few = 64;  // it allocates only twice, and a small container stays small
        entries_.reserve(entries_.size() < few ? few : 2 * Capacity);
        if (entries_.size() == 2 * Capacity) entries_.erase(entries_.begin(), entries_.begin() + Capacity);
        entries_.push_back({before, edit});
    }

    // Visits the edits since the container had an earlier fingerprint, oldest first. False if it never had
    // that one, or if that is too long ago. A fingerprint of 0 says only that it was empty, and not when.
    template <std::invocable<const Edit&> Visit>
    bool for_each_since(std::uint64_t fingerprint, const Visit& visit) const {
        if (fingerprint == 0) return false;
        std::size_t first = entries_.size();
        while (first > 0 && entries_[first - 1].before != fingerprint) --first;
        if (first == 0) return false;
        for (std::size_t i = first - 1; i < entries_.size(); ++i) visit(entries_[i].edit);
        return true;
    }

    template <std::invocable<Edit&> Change>
    void change_all(const Change& change) {
        for (Entry& entry : entries_) change(entry.edit);
    }

    template <std::predicate<const Edit&> Test>
    [[nodiscard]] bool all_of(const Test& test) const {
        return detail::all_of(entries_, [&](const Entry& each) { return test(each.edit); });
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.entries_); }
    [[nodiscard]] bool finish_loading() const { return entries_.size() <= 2 * Capacity; }

private:
    struct Entry {
        std::uint64_t before;
        Edit edit;
    };

    std::vector<Entry> entries_;
};

}  // namespace steer::detail::inline STEER_ISA
