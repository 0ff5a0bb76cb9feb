#pragma once

// A grid as rows of bits, for searches that test 64 cells at once. Cell x is bit x & 63 of word x >> 6.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

// One bit for each cell, set if the cell is open. A border of blocked cells saves testing for the edge of the
// grid.
class BitRows {
public:
    using Word = std::uint64_t;
    static constexpr int max_size = 16;  // the widest unit, and so the rows of border above and below

    BitRows(int width, int height)
        : stride_(stride_for(width)),
          words_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>(height + 2 * max_size)) {}

    // The cells from x = 64 * index on.
    [[nodiscard]] Word word(int index, int y) const { return words_[at(index, y)]; }

    void set(int x, int y, bool open) {
        Word& bits = words_[at(x >> 6, y)];
        bits = (bits & ~(Word{1} << (x & 63))) | static_cast<Word>(open) << (x & 63);
    }

    [[nodiscard]] bool has_size(int width, int height) const {
        return stride_ == stride_for(width) &&
               std::ssize(words_) == std::ptrdiff_t{stride_} * (height + 2 * max_size);
    }

    static void visit_fields(auto& self, const auto& visit) { visit(self.stride_, self.words_); }

private:
    // On each side: one word that a scan runs into, and one more that a wide unit reads beside it.
    static constexpr int border_words = 2;

    static int stride_for(int width) { return width / 64 + 1 + 2 * border_words; }

    [[nodiscard]] std::size_t at(int index, int y) const {
        return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(y + max_size) * stride_ + index +
                                        border_words);
    }

    int stride_;  // words in a row
    std::vector<Word> words_;
};

// The same view for a unit `size` cells wide: the cells where its whole square is open.
struct WideRows {
    const BitRows* rows;
    int size;

    [[nodiscard]] BitRows::Word word(int index, int y) const {
        const int behind = (size - 1) / 2;  // cells that the unit covers before its own, along each axis
        // The cells of a word that are open in every row that the unit covers.
        const auto open_in_all_rows = [&](int i) {
            auto open = ~BitRows::Word{0};
            for (int row = y - behind; row < y - behind + size; ++row) open &= rows->word(i, row);
            return open;
        };
        const auto middle = open_in_all_rows(index);
        if (size == 1) return middle;
        const auto before = open_in_all_rows(index - 1);
        const auto after = open_in_all_rows(index + 1);
        auto open = middle;
        for (int shift = 1; shift <= behind; ++shift) open &= middle << shift | before >> (64 - shift);
        for (int shift = 1; shift < size - behind; ++shift) open &= middle >> shift | after << (64 - shift);
        return open;
    }
};

// BitRows or WideRows.
template <class R>
concept Rows = requires(const R& rows) {
    rows.word(0, 0);
};

// Whether a cell is open. It must be on the grid or next to it.
template <Rows R>
bool is_set(const R& rows, int x, int y) {
    return (rows.word(x >> 6, y) >> (x & 63) & 1) != 0;
}

}  // namespace steer::detail::inline STEER_ISA
