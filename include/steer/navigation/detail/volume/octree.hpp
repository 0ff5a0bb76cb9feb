#pragma once

// A sparse octree that remembers how far each cell's center is from the two nearest solids. Searches grow it
// where they go, and each stops at the depth that suits its own radius. It is only a cache: a search gives
// the same result, and counts the same work, whatever is in it.

#include <cmath>
#include <cstdint>
#include <vector>

#include <steer/navigation/detail/volume/solids.hpp>

namespace steer::detail::inline STEER_ISA::volume {

using Point = glm::dvec3;
using Id = std::uint32_t;

inline constexpr Id none = ~Id{0};

// g++ 12 drops a plain conversion to `float` and back when it vectorizes that, which would change the bits.
template <Real T>
T narrowed(double number) {
    const volatile auto narrow = static_cast<T>(number);
    return narrow;
}

// The nearest point that the game's vector type can hold.
template <Vector3 V>
Point rounded(Point point) {
    using T = Scalar<V>;
    return Point(V(narrowed<T>(point.x), narrowed<T>(point.y), narrowed<T>(point.z)));
}

struct Cube {
    Point center{0};
    double size = 0;

    // The bits of the number choose the high side along x, y and z.
    [[nodiscard]] Cube child(unsigned number) const {
        const auto along = [&](unsigned bit) { return (number & bit) != 0 ? size / 4 : -size / 4; };
        return {center + Point(along(1), along(2), along(4)), size / 2};
    }

    [[nodiscard]] Box<Point> box() const { return expanded(Box<Point>{center, center}, size / 2); }
    [[nodiscard]] double to_corner() const { return size * 0.8660254037844387; }
};

class Octree {
public:
    // Distances are measured up to this many times a cell's size.
    static constexpr double reach = 3;

    struct Node {
        Surroundings<float> in_sizes{unmeasured};
        Id children = none;  // the first of eight

        // These two belong to the search that last met the cell.
        std::uint32_t search = 0;
        Id record = none;
    };

    Cube root{};  // node 0
    std::vector<Node> nodes{};

    // Forgets what the solids' changes have outdated, and makes the root hold a region.
    template <Vector3 V>
    void prepare(const Solids<V>& solids, const Box<Point>& region) {
        constexpr std::size_t most_nodes = std::size_t{1} << 21;
        const Space<V>& space = solids.space;
        const bool has_grid = space.grid.cell_size > 0 && !space.outlines.shapes().empty();
        Cube needed = has_grid ? Cube{Point(space.grid.origin), static_cast<double>(space.grid.cell_size)}
                               : Cube{Point(0), 1};
        const double base = needed.size;
        const double size = 2 * greater(largest_component(region.min - needed.center),
                                        largest_component(region.max - needed.center));
        while (needed.size < size) needed.size *= 2;

        const bool is_kept = !nodes.empty() && nodes.size() < most_nodes && needed.center == root.center &&
                             needed.size <= root.size && base == base_ && solids.mask == mask_ &&
                             search_ != ~std::uint32_t{0} && catch_up(space.shapes, shapes_) &&
                             catch_up(space.outlines, parts_);
        if (!is_kept) {
            nodes.assign(1, {});
            root = needed;
            search_ = 0;
        }
        ++search_;
        base_ = base;
        mask_ = solids.mask;
        shapes_ = space.shapes.fingerprint();
        parts_ = space.outlines.fingerprint();
    }

    // The largest size of a cell that is no more than a length.
    [[nodiscard]] double size_within(double length) const {
        double size = root.size;
        while (size < length) size *= 2;
        while (size > length) size /= 2;
        return size;
    }

    [[nodiscard]] double base_size() const { return base_; }

    // Whether this is the present search's first look at a node.
    bool meet(Id node) { return std::exchange(nodes[node].search, search_) != search_; }

    template <Vector3 V>
    Surroundings<double> measure(const Solids<V>& solids, Id node, const Cube& cell) {
        using T = Scalar<V>;
        Surroundings<float>& known = nodes[node].in_sizes;
        if (known.nearest == unmeasured) {
            const auto in_sizes = [&](T distance) {
                return narrowed<float>(clamped(static_cast<double>(distance) / cell.size, -reach, reach));
            };
            const auto found = solids.surroundings_of(V(cell.center), static_cast<T>(reach * cell.size));
            known = {in_sizes(found.nearest), in_sizes(found.second), in_sizes(found.off_grid)};
        }
        const auto whole = [&](float sizes) { return narrowed<T>(static_cast<double>(sizes) * cell.size); };
        Surroundings<T> all{whole(known.nearest), whole(known.second), whole(known.off_grid)};
        solids.add_bodies(V(cell.center), all);
        return {static_cast<double>(all.nearest), static_cast<double>(all.second),
                static_cast<double>(all.off_grid)};
    }

    Id children_of(Id node) {
        if (nodes[node].children == none) {
            nodes[node].children = static_cast<Id>(nodes.size());
            resize_with_room(nodes, nodes.size() + 8);
        }
        return nodes[node].children;
    }

private:
    static constexpr float unmeasured = 2 * reach;

    // False if the changes are too old to be known.
    template <Vector3 V>
    bool catch_up(const Obstacles<V>& set, std::uint64_t fingerprint) {
        bool has_shifted = false;
        const auto note = [&](const ObstacleEdit<V>& edit) {
            has_shifted = has_shifted || !edit.handle;
            if (!has_shifted) forget(0, root, {Point(edit.box.min), Point(edit.box.max)});
        };
        return fingerprint == set.fingerprint() ||
               (Internals::journal(set).for_each_since(fingerprint, note) && !has_shifted);
    }

    // All that a cell's children have measured lies within its own reach.
    void forget(Id node, const Cube& cell, const Box<Point>& box) {
        if (distance_to(box, cell.center) > reach * cell.size * 1.001) return;
        nodes[node].in_sizes = {unmeasured};
        for (unsigned child = 0; child < 8 && nodes[node].children != none; ++child)
            forget(nodes[node].children + child, cell.child(child), box);
    }

    double base_ = 1;  // every cell's size is this times a power of two
    std::uint32_t mask_ = 0;
    std::uint32_t search_ = 0;
    std::uint64_t shapes_ = 0;  // these two are fingerprints
    std::uint64_t parts_ = 0;
};

}  // namespace steer::detail::inline STEER_ISA::volume
