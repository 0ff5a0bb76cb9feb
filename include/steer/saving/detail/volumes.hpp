#pragma once

// What is saved of a volume; levels.hpp has the rules. A search's cells are only a cache, and are not.

#include <memory>
#include <vector>

#include <steer/navigation/nav_volume.hpp>
#include <steer/saving/detail/levels.hpp>

namespace steer::detail::inline STEER_ISA {

// A part's items come in the order of its tree, from which the same tree is built again.
template <Vector3 V, Boxed<V> Item>
struct Saving<PackedTree<V, Item>> {
    static void visit_fields(auto& tree, const auto& visit) { visit(tree.items_); }

    static bool finish_loading(PackedTree<V, Item>& tree, WorkMeter& work) {
        constexpr std::uint64_t item_work = 32;
        if (!work.afford(item_work * tree.items_.size())) return false;
        tree = PackedTree<V, Item>(tree.items_);
        return true;
    }
};

template <Vector3 V>
struct Saving<Facet<V>> {
    static bool finish_loading(Facet<V>& facet, WorkMeter& /*work*/) {
        return all_of(facet.corners, [](V corner) { return is_finite(corner); });
    }
};

template <Vector3 V>
struct Saving<volume::Brick<V>> {
    static bool finish_loading(volume::Brick<V>& brick, WorkMeter& /*work*/) {
        return is_valid<V>(Shape<V>(brick.solid));
    }
};

template <Vector3 V>
struct Saving<volume::Grid<V>> {
    static bool finish_loading(volume::Grid<V>& grid, WorkMeter& /*work*/) {
        return is_finite(grid.origin) && is_valid_radius(grid.cell_size);
    }
};

template <Vector3 V>
struct Saving<volume::Part<V>> {
    static bool finish_loading(volume::Part<V>& part, WorkMeter& /*work*/) {
        return part.facets.items().empty() != part.bricks.items().empty();
    }
};

template <Vector3 V>
struct Saving<volume::Space<V>> {
    static bool finish_loading(volume::Space<V>& space, WorkMeter& /*work*/) {
        for (std::size_t i = 0; i < space.shapes.shapes().size(); ++i) {
            if (space.shapes.handle_at(i).slot >= space.sources.size()) return false;
        }
        std::size_t count = 0;
        for (std::size_t i = 0; i < space.outlines.shapes().size(); ++i) {
            const std::size_t slot = space.outlines.handle_at(i).slot;
            if (slot >= space.parts.size() || !space.parts[slot].part || !is_finite(space.parts[slot].shift))
                return false;
            count += space.parts[slot].part->size();
        }
        return count == space.item_count && count <= NavVolume<V>::max_items;
    }
};

template <Vector3 V>
struct Saving<NavVolume<V>> {
    static constexpr SavedType type = saved_type<V>(SavedClass::volume);

    struct Part {
        ObstacleHandle handle;
        std::shared_ptr<const volume::Part<V>> part;
        V shift;
    };

    struct Lasting {
        std::vector<Part> parts;
        std::vector<ObstacleHandle> freed;
        std::vector<Shape<V>> cuts;  // the obstacles that it has taken over
    };

    static Lasting lasting(const NavVolume<V>& volume) {
        const auto& space = volume.space_;
        Lasting saved{{},
                      Saving<Obstacles<V>>::lasting(space.outlines).freed,
                      {space.shapes.shapes().begin(), space.shapes.shapes().end()}};
        for (std::size_t i = 0; i < space.outlines.shapes().size(); ++i) {
            const ObstacleHandle handle = space.outlines.handle_at(i);
            saved.parts.push_back({handle, space.parts[handle.slot].part, space.parts[handle.slot].shift});
        }
        return saved;
    }

    static bool restore(const Lasting& saved, NavVolume<V>& volume, WorkMeter& work) {
        auto& space = volume.space_;
        Obstacles<V> obstacles;
        const auto add_part = [&](const Part& each) {
            return work.afford(tree_work) && each.part && space.add({each.part, each.shift});
        };
        const auto add_cut = [&](const Shape<V>& shape) {
            return work.afford(tree_work) && obstacles.add(shape);
        };
        return restore_handles(saved.parts, saved.freed, Internals::handles(space.outlines)) &&
               all_of(saved.parts, add_part) && space.item_count <= volume.max_items &&
               all_of(saved.cuts, add_cut) && update(volume, obstacles, work);
    }

    static bool update(NavVolume<V>& volume, const Obstacles<V>& obstacles, WorkMeter& work) {
        if (!work.afford(tree_work * obstacles.shapes().size())) return false;
        volume.update(obstacles);
        return true;
    }

    static void visit_fields(auto& volume, const auto& visit) { visit(volume.space_); }
};

}  // namespace steer::detail::inline STEER_ISA
