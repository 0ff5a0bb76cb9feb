#pragma once

// Searches in a `NavVolume`: A* over a sparse octree, pulled taut. detail/volume/finder.hpp has the stages.

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <steer/navigation/detail/volume/sampling.hpp>
#include <steer/navigation/nav_volume.hpp>

namespace steer {

/// Options of `VolumeSearch`.
template <Real T>
struct VolumeSearchOptions {
    /// That of the ball. A larger one passes fewer gaps, and is quicker to search for.
    T radius = 0;
    /// The most work to do in one call, in the units of `Crowd::search_budget`, and by default no limit. A
    /// small slice bounds the work in a frame, but the route then takes more calls to `resume`. It must be
    /// positive.
    std::size_t slice = ~std::size_t{0};
};

/// Finds routes and places in any `NavVolume`, for balls of any radius. Keep one for each thread and use it
/// again: it remembers the space that it has measured, which makes later searches there quicker.
template <Vector3 V>
class VolumeSearch {
public:
    /// The type of distances.
    using T = Scalar<V>;

    /// Starts on a short route, and does the first slice. If the goal is `unreachable`, the route leads to
    /// the nearest place that is not. A start in or too near a solid is first led out. A value that is not
    /// finite or a negative radius is `invalid`.
    RouteStatus find(const NavVolume<V>& volume, Exactly<V> start, Exactly<V> goal,
                     const VolumeSearchOptions<T>& options = {}) {
        STEER_ASSERT(options.slice > 0, "options.slice must be positive");
        if (!begin(volume, {start, goal, options.radius})) return status_;
        options_ = options;
        fingerprint_ = volume.fingerprint();
        status_ = RouteStatus::searching;
        return resume(volume);
    }

    /// Does the next slice. If the volume has changed meanwhile, the search starts over, so hand it a copy if
    /// that happens in every frame. A search that has ended returns its status again.
    RouteStatus resume(const NavVolume<V>& volume) {
        if (status_ != RouteStatus::searching) return status_;
        if (volume.fingerprint() != fingerprint_)
            return find(volume, query_.start.point, query_.goal.point, options_);
        auto budget =
            static_cast<detail::Budget>(detail::lesser<std::uint64_t>(options_.slice, detail::no_budget));
        status_ = detail::volume::Finder<V>{solids_of(volume), query_, memory_, budget}.resume();
        if (status_ != RouteStatus::searching) detail::volume::read_route(query_, memory_, route_);
        return status_;
    }

    /// The corners of the route, from the start on. There are none until the search has ended.
    [[nodiscard]] std::span<const V> route() const { return route_; }

    /// The length of that route.
    [[nodiscard]] T length() const {
        T sum = 0;
        for (std::size_t i = 1; i < route_.size(); ++i) sum += magnitude(route_[i] - route_[i - 1]);
        return sum;
    }

    /// The nearest place where the ball fits, whether or not it can get there. Nothing if it fits nowhere, or
    /// a value is invalid. Like the next, it ends any search that is under way.
    std::optional<V> nearest(const NavVolume<V>& volume, Exactly<V> point,
                             const VolumeSearchOptions<T>& options = {}) {
        if (!begin(volume, {point, point, options.radius})) return std::nullopt;
        const auto solids = solids_of(volume);
        if (detail::route_margin(solids, point, options.radius)) return point;
        detail::Budget budget = detail::no_budget;
        const detail::volume::Finder<V> finder{solids, query_, memory_, budget};
        const std::optional<V> place = finder.leave_start();
        if (!place) return std::nullopt;
        return V(finder.slide_toward(glm::dvec3(*place), glm::dvec3(point), [](glm::dvec3) {}));
    }

    /// A random place that the ball can reach from a center without going beyond a distance of it. All such
    /// places are about equally likely. Nothing if there is hardly any room, or a value is invalid.
    std::optional<V> random_place(const NavVolume<V>& volume, Exactly<V> center, T distance, Random& random,
                                  const VolumeSearchOptions<T>& options = {}) {
        const auto start =
            is_finite(distance) && distance >= 0 ? nearest(volume, center, options) : std::nullopt;
        if (!start) return std::nullopt;
        return detail::volume::draw_place(solids_of(volume), *start, {center, distance}, options.radius,
                                          memory_, random);
    }

private:
    static detail::volume::Solids<V> solids_of(const NavVolume<V>& volume) {
        return {detail::Internals::space(volume)};
    }

    bool begin(const NavVolume<V>& volume, detail::Query<V> query) {
        route_.clear();
        status_ = RouteStatus::invalid;
        query_ = query;
        if (!query.is_valid()) return false;
        detail::Budget budget = detail::no_budget;
        detail::volume::Finder<V>{solids_of(volume), query_, memory_, budget}.begin();
        return true;
    }

    detail::volume::FinderMemory memory_;
    detail::Query<V> query_;
    VolumeSearchOptions<T> options_;
    std::vector<V> route_;
    std::uint64_t fingerprint_ = 0;
    detail::ResetOnMove<RouteStatus, RouteStatus::invalid> status_;
};

}  // namespace steer
