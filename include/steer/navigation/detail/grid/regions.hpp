#pragma once

// Connected-component labels for a grid, kept up to date by flood fills as cells open and close.

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <steer/core/detail/isa.hpp>

namespace steer::detail::inline STEER_ISA {

// Cells that connect share a label. A change costs about as much as the smaller of the regions that it joins
// or separates. A cell is an index into rows that have a blocked border.
class Regions {
public:
    using Label = std::uint32_t;
    static constexpr Label blocked = 0;

    Regions(std::size_t stride, std::size_t rows)
        : stride_(static_cast<std::uint32_t>(stride)), labels_(stride * rows, blocked) {}

    [[nodiscard]] Label label(std::uint32_t cell) const { return labels_[cell]; }

    // Joins the regions around the cell.
    void open(std::uint32_t cell) {
        for (const std::uint32_t next : around(cell)) {
            if (labels_[next] == blocked || labels_[next] == labels_[cell]) continue;
            if (labels_[cell] == blocked) {
                labels_[cell] = labels_[next];
            } else {
                relabel_smaller(cell, next);
            }
        }
        if (labels_[cell] == blocked) labels_[cell] = ++last_label_;
    }

    // Splits the region if the cell was the only link between two of its neighbors.
    void block(std::uint32_t cell) {
        labels_[cell] = blocked;
        const auto sides = around(cell);
        for (std::size_t i = 0; i < sides.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (labels_[sides[i]] != blocked && labels_[sides[i]] == labels_[sides[j]])
                    relabel_smaller(sides[i], sides[j]);
            }
        }
    }

private:
    static constexpr std::array<Label, 2> flood_marks{1,
                                                      2};  // the labels of cells while they are being flooded

    // Routes cut no corner, so only the four sides connect.
    [[nodiscard]] std::array<std::uint32_t, 4> around(std::uint32_t cell) const {
        return {cell - stride_, cell - 1, cell + 1, cell + stride_};
    }

    // Floods from both cells in turn, so the smaller region runs out of cells first. That region joins the
    // other if their labels differed, and is split off if they were the same. Floods of one label that meet
    // change nothing.
    void relabel_smaller(std::uint32_t a, std::uint32_t b) {
        std::array<Label, 2> labels{labels_[a], labels_[b]};
        const bool splitting = labels[0] == labels[1];
        floods_[0].assign(1, a);
        floods_[1].assign(1, b);
        labels_[a] = flood_marks[0];
        labels_[b] = flood_marks[1];
        bool met = false;
        for (std::size_t turn = 0; !met; ++turn) {
            const std::size_t side = turn % 2;
            const std::size_t visited = turn / 2;
            if (visited == floods_[side].size()) {
                labels[side] = splitting ? ++last_label_ : labels[1 - side];
                break;
            }
            for (const std::uint32_t next : around(floods_[side][visited])) {
                met = met || (splitting && labels_[next] == flood_marks[1 - side]);
                if (labels_[next] != labels[side]) continue;
                labels_[next] = flood_marks[side];
                floods_[side].push_back(next);
            }
        }
        for (std::size_t side = 0; side < 2; ++side) {
            for (const std::uint32_t cell : floods_[side]) labels_[cell] = labels[side];
        }
    }

    std::uint32_t stride_;
    std::vector<Label> labels_;
    std::array<std::vector<std::uint32_t>, 2> floods_;
    Label last_label_ = flood_marks[1];
};

}  // namespace steer::detail::inline STEER_ISA
