#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace steer::detail {

// One bit for each cell, set if it is open, so that 64 cells of a row are read at once. A border of blocked
// cells spares the edge tests.
class BitRows {
public:
    using Word = std::uint64_t;
    static constexpr int max_size = 16;  // of a unit, which the border has to cover

    BitRows(int width, int height)
        : stride_(width / 64 + 5),
          words_(static_cast<std::size_t>(stride_) * static_cast<std::size_t>(height + 2 * max_size)) {}

    // The cells from x = 64 * index on.
    [[nodiscard]] Word word(int index, int y) const { return words_[at(index, y)]; }

    void set(int x, int y, bool open) {
        Word& bits = words_[at(x >> 6, y)];
        bits = (bits & ~(Word{1} << (x & 63))) | static_cast<Word>(open) << (x & 63);
    }

private:
    [[nodiscard]] std::size_t at(int index, int y) const {
        return static_cast<std::size_t>(static_cast<std::ptrdiff_t>(y + max_size) * stride_ + index + 2);
    }

    int stride_;
    std::vector<Word> words_;
};

// The same view for a unit `size` cells wide: the cells where its whole square is open.
struct WideRows {
    const BitRows* rows;
    int size;

    [[nodiscard]] BitRows::Word word(int index, int y) const {
        const int behind = (size - 1) / 2;
        const auto column = [&](int i) {
            auto open = ~BitRows::Word{0};
            for (int row = y - behind; row < y - behind + size; ++row) open &= rows->word(i, row);
            return open;
        };
        const auto middle = column(index);
        if (size == 1) return middle;
        const auto before = column(index - 1);
        const auto after = column(index + 1);
        auto open = middle;
        for (int shift = 1; shift <= behind; ++shift) open &= middle << shift | before >> (64 - shift);
        for (int shift = 1; shift < size - behind; ++shift) open &= middle >> shift | after << (64 - shift);
        return open;
    }
};

template <class R>
concept Rows = requires(const R& rows) {
    rows.word(0, 0);
};

// For a cell of the grid or next to it.
template <Rows R>
bool is_set(const R& rows, int x, int y) {
    return (rows.word(x >> 6, y) >> (x & 63) & 1) != 0;
}

}  // namespace steer::detail
