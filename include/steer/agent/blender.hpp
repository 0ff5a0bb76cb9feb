#pragma once

// A blend of behaviors that is put together and changed at run time. For a fixed one, see blend.hpp.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <steer/agent/blend.hpp>
#include <steer/agent/entity.hpp>

namespace steer {

/// How one behavior takes part in a `Blender`.
template <Real T>
struct BlenderEntryOptions {
    T weight = 1;         ///< How much it counts within its group. It must be finite and not negative.
    int group = 0;        ///< Lower groups have priority.
    bool enabled = true;  ///< A disabled behavior is not run.
};

/// One behavior's part in a blend, as `Blender::blend` reports it.
template <Vector V>
struct Contribution {
    std::string_view name{};  ///< The entry's name. The view lasts until the blender is changed or moved.
    Steering<V> wish{};       ///< What the behavior returned.
    /// Its say in the velocity, from 0 to 1. The shares add up to the blend's strength.
    Scalar<V> share = 0;
};

/// Named behaviors in priority groups that are weighted inside. A call that changes the blender returns
/// false, and changes nothing, for an unknown name or a weight that is negative or not finite.
template <Vector V>
class Blender {
public:
    /// The number type: float or double.
    using T = Scalar<V>;
    /// A callable that returns a wish. It must not add to or remove from the blender that is running it.
    using Behavior = std::function<Steering<V>(const Vehicle<V>& vehicle, T dt)>;

    /// A behavior as the blender holds it.
    struct Entry {
        std::string name;                ///< Unique in the blender.
        Behavior behavior;               ///< What `blend` calls.
        BlenderEntryOptions<T> options;  ///< Its weight, its group, and whether it is enabled.
    };

    /// Adds a behavior at the end of its group. Also returns false for a taken name or an empty behavior.
    bool add(std::string_view name, Behavior behavior, const BlenderEntryOptions<T>& options = {}) {
        if (find(name) != entries_.end() || !behavior || !is_weight(options.weight)) return false;
        const auto later = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
            return entry.options.group > options.group;
        });
        entries_.insert(later, {std::string(name), std::move(behavior), options});
        return true;
    }

    /// Removes the behavior of that name.
    bool remove(std::string_view name) {
        // The search ends before any entry moves, since the name may be a view of an entry's own.
        const auto entry = find(name);
        if (entry == entries_.end()) return false;
        entries_.erase(entry);
        return true;
    }

    /// Turns a behavior on or off. It keeps its place and its weight.
    bool set_enabled(std::string_view name, bool enabled) {
        const auto entry = find(name);
        if (entry == entries_.end()) return false;
        entry->options.enabled = enabled;
        return true;
    }

    /// Changes a behavior's weight. A behavior with a weight of 0 is not run.
    bool set_weight(std::string_view name, T weight) {
        const auto entry = find(name);
        if (entry == entries_.end() || !is_weight(weight)) return false;
        entry->options.weight = weight;
        return true;
    }

    /// The entries by group, and within a group in the order added. The span lasts until `add` or `remove`.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

    /// Runs the behaviors and returns their blend. Groups are skipped once the velocity is decided.
    template <EntityOf<V> E = Vehicle<V>>
    Steering<V> blend(const E& entity, T dt) {
        return run(as_vehicle(entity), dt, nullptr);
    }

    /// Blends likewise, and fills `report` with the entries that ran.
    template <EntityOf<V> E = Vehicle<V>>
    Steering<V> blend(const E& entity, T dt, std::vector<Contribution<V>>& report) {
        report.clear();
        return run(as_vehicle(entity), dt, &report);
    }

private:
    using Report = std::vector<Contribution<V>>;

    static bool is_weight(T weight) { return is_finite(weight) && weight >= 0; }

    Steering<V> run(const Vehicle<V>& vehicle, T dt, Report* report) {
        detail::PriorityBlend<V> groups;
        for (auto begin = entries_.begin(), end = begin; begin != entries_.end(); begin = end) {
            while (end != entries_.end() && end->options.group == begin->options.group) ++end;
            groups.add([&] { return run_group({begin, end}, vehicle, dt, report); });
        }
        if (report) share_out(*report, groups.stops_short());
        return groups.wish();
    }

    // Blends one group by weight.
    static Steering<V> run_group(std::span<Entry> group, const Vehicle<V>& vehicle, T dt, Report* report) {
        detail::WeightedBlend<V> blend;
        for (const auto& [name, behavior, options] : group) {
            if (!options.enabled || !(options.weight > 0)) continue;
            const Steering<V> wish = behavior(vehicle, dt);
            blend.add(options.weight * wish);
            if (report) report->push_back({name, wish});
        }
        return blend.wish();
    }

    // Works out each entry's share, once it is known whether the groups with a clear way were passed over.
    void share_out(Report& report, bool stops_short) {
        T remaining = 1;
        const auto options_of = [&](const Contribution<V>& part) { return find(part.name)->options; };
        for (auto begin = report.begin(), end = begin; begin != report.end(); begin = end) {
            detail::WeightedBlend<V> blend;
            for (; end != report.end() && options_of(*end).group == options_of(*begin).group; ++end)
                blend.add(options_of(*end).weight * end->wish);
            const T say =
                stops_short && blend.wish().clear_way != V(0) ? 0 : remaining * blend.wish().strength;
            for (Contribution<V>& part : std::span(begin, end)) {
                const T weight = options_of(part).weight * detail::clamped(part.wish.strength, 0, 1);
                part.share = say * detail::share(weight, blend.total_weight());
            }
            remaining -= say;
        }
    }

    auto find(std::string_view name) {
        return std::find_if(entries_.begin(), entries_.end(),
                            [&](const Entry& entry) { return entry.name == name; });
    }

    std::vector<Entry> entries_;
};

}  // namespace steer
