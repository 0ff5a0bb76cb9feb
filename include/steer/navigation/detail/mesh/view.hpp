#pragma once

// A mesh as some bodies see it: without the obstacles that they ignore, and perhaps with extra ones. Gaps
// depend on which walls there are, so this takes a mesh of its own. It is copied once, and then takes over
// the other's edits whenever it is asked to, at a cost that follows them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <steer/navigation/detail/budget.hpp>
#include <steer/navigation/detail/mesh/world_edits.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// What a view shows.
template <Vector2 V>
struct ViewSource {
    const World<V>& world;
    std::uint32_t mask;  // for the world's obstacles
    const Obstacles<V>& extras;
    std::uint32_t extras_mask;
};

template <Vector2 V>
class View {
public:
    [[nodiscard]] const World<V>& world() const { return world_; }

    // Lists the edits that the view lacks. Call `resume` until it has them, before you call this again.
    void begin(const ViewSource<V>& source, Budget& budget) {
        const World<V>& original = source.world;
        auto cells = world_.tiles_.list_edits(original.tiles_.grid, world_.level());
        if (!cells || world_.base_ != original.base_ || (world_.is_blank() && !original.is_blank())) {
            copy(source, budget);
        } else {
            cells_ = std::move(*cells);
            obstacles_ = world_.obstacles_.list_edits({original.obstacles(), source.mask});
        }
        if (source.extras_mask != 0)
            extras_ = world_.obstacles_.list_edits({source.extras, source.extras_mask, true});
        if (std::exchange(ground_, original.ground_fingerprint()) == original.ground_fingerprint()) return;
        for (std::size_t area = 0; area < area_count; ++area)
            world_.set_area_cost(area, original.level().area_costs[area]);
        world_.set_links(original.links_);
        chunk_slot_ = 0;
        areas_left_ = world_.areas_.areas().size() + original.areas_.areas().size();
    }

    // Takes over listed edits until the budget is spent. True once it has them all.
    bool resume(const ViewSource<V>& source, Budget& budget) {
        const World<V>& original = source.world;
        while (budget > 0 && world_.level().surface.mesh.afford(world_.areas_.areas().size())) {
            if (take_over_chunk(original, budget)) continue;
            if (!cells_.empty()) {
                world_.take_over(original.tiles_.grid, next_edits(cells_, budget));
            } else if (!obstacles_.empty()) {
                world_.take_over({original.obstacles(), source.mask}, next_edits(obstacles_, budget));
            } else if (!extras_.empty()) {
                world_.take_over({source.extras, source.extras_mask, true}, next_edits(extras_, budget));
            } else if (areas_left_ > 0 && take_over_area(original.areas_.areas())) {
                --areas_left_;
                budget -= edit_work;
            } else {
                areas_left_ = 0;
                world_.share_history(original);
                return true;
            }
        }
        return false;
    }

    void shift_origin(V origin) { world_.shift_origin(origin); }

    static void visit_fields(auto& self, const auto& visit) {
        visit(self.world_, self.ground_, self.cells_, self.obstacles_, self.extras_, self.areas_left_,
              self.chunk_slot_);
    }

    [[nodiscard]] bool finish_loading() const { return cells_.empty() || !world_.is_blank(); }

private:
    template <class Class>
    friend struct detail::Saving;

    static constexpr Budget edit_work = 3000;  // about what cutting one obstacle out of a mesh takes

    // Only ground that has been replaced as a whole is copied again.
    void copy(const ViewSource<V>& source, Budget& budget) {
        constexpr std::size_t faces_per_work = 4;
        world_ = source.world;
        cells_.clear();
        world_.obstacles_.copy(source.world.obstacles());
        world_.tiles_.source_fingerprint = source.world.tiles_.grid.fingerprint();
        ground_ = source.world.ground_fingerprint();
        const Obstacles<V>& shown = world_.obstacles();
        for (std::size_t i = 0; i < shown.shapes().size(); ++i) {
            if ((shown.layers(i) & source.mask) == 0) obstacles_.push_back(shown.handle_at(i));
        }
        budget -= static_cast<Budget>(world_.level().surface.mesh.face_count() / faces_per_work);
    }

    // Takes off a list as many edits as the budget pays for, or one.
    template <class Edit>
    static std::vector<Edit> next_edits(std::vector<Edit>& edits, Budget& budget) {
        const auto count =
            static_cast<std::ptrdiff_t>(clamped<Budget>(budget / edit_work, 1, std::ssize(edits)));
        std::vector<Edit> taken(edits.end() - count, edits.end());
        edits.erase(edits.end() - count, edits.end());
        budget -= count * edit_work;
        return taken;
    }

    // Mends the next slot in which the chunks differ. False if there is none.
    bool take_over_chunk(const World<V>& original, Budget& budget) {
        const auto& own = world_.chunks_.by_slot;
        const auto& wanted = original.chunks_.by_slot;
        if (world_.kind_ != World<V>::Kind::chunks) return false;
        const auto id_in = [&](const auto& chunks) {
            return chunk_slot_ < chunks.size() ? chunks[chunk_slot_].id : 0;
        };
        while (chunk_slot_ < greater(own.size(), wanted.size()) && id_in(own) == id_in(wanted)) ++chunk_slot_;
        if (id_in(own) == id_in(wanted)) return false;
        world_.level_.is_streamed = original.level_.is_streamed;
        id_in(wanted) == 0 ? world_.take_out(chunk_slot_) : world_.put_in(chunk_slot_, wanted[chunk_slot_]);
        budget -= 2 * edit_work;
        ++chunk_slot_;
        return true;
    }

    // Mends the first difference between the two lists of areas. False if there is none.
    bool take_over_area(const std::vector<Area<V>>& wanted) {
        const std::vector<Area<V>>& own = world_.areas_.areas();
        const auto is_same = [](const Area<V>& a, const Area<V>& b) {
            return a.fingerprint == b.fingerprint;
        };
        const auto [extra, missing] =
            std::mismatch(own.begin(), own.end(), wanted.begin(), wanted.end(), is_same);
        if (extra != own.end()) return world_.remove_area(extra->handle);
        return missing != wanted.end() && world_.add_area(*missing);
    }

    World<V> world_;
    std::uint64_t ground_ = 0;  // the original's fingerprint at the last `begin`
    // The edits that are still to be taken over.
    std::vector<Cell> cells_;
    std::vector<ObstacleHandle> obstacles_;
    std::vector<ObstacleHandle> extras_;
    std::size_t chunk_slot_ = 0;  // the next to compare
    std::size_t areas_left_ = 0;  // at most, so that a stream of new ones cannot keep it busy
};

}  // namespace steer::detail::inline STEER_ISA::mesh
