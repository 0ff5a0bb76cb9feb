#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <steer/agent/blend.hpp>
#include <steer/agent/vehicle.hpp>

namespace steer {

template <Real T>
struct BlenderEntryOptions {
    T weight = 1;   // against the others in its group
    int group = 0;  // lower groups have priority
    bool enabled = true;
};

// What one entry had to do with a blend.
template <Vector V>
struct Contribution {
    std::string_view name{};  // lasts until the blender is changed
    Steering<V> wish{};
    Scalar<V> share = 0;  // of the say in the velocity; all add up to the blend's strength
};

// A blend put together at run time from named behaviors: priority groups that are weighted inside.
// Calls that change it return false, and change nothing, for an unknown name or a bad weight.
template <Vector V>
class Blender {
public:
    using T = Scalar<V>;
    using Behavior = std::function<Steering<V>(const Vehicle<V>& vehicle, T dt)>;

    struct Entry {
        std::string name;
        Behavior behavior;
        BlenderEntryOptions<T> options;
    };

    // False also for a name that is taken.
    bool add(std::string_view name, Behavior behavior, const BlenderEntryOptions<T>& options = {}) {
        if (find(name) != entries_.end() || !behavior || !is_weight(options.weight)) return false;
        const auto later = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
            return entry.options.group > options.group;
        });
        entries_.insert(later, {std::string(name), std::move(behavior), options});
        return true;
    }

    bool remove(std::string_view name) {
        return std::erase_if(entries_, [&](const Entry& entry) { return entry.name == name; }) > 0;
    }

    bool set_enabled(std::string_view name, bool enabled) {
        const auto entry = find(name);
        if (entry == entries_.end()) return false;
        entry->options.enabled = enabled;
        return true;
    }

    bool set_weight(std::string_view name, T weight) {
        const auto entry = find(name);
        if (entry == entries_.end() || !is_weight(weight)) return false;
        entry->options.weight = weight;
        return true;
    }

    // By group, and within one in the order they were added.
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

    // Runs the behaviors, skipping the groups after the velocity is decided.
    Steering<V> blend(const Vehicle<V>& vehicle, T dt) { return run(vehicle, dt, nullptr); }

    // The same, and fills `report` with the entries that ran.
    Steering<V> blend(const Vehicle<V>& vehicle, T dt, std::vector<Contribution<V>>& report) {
        report.clear();
        return run(vehicle, dt, &report);
    }

private:
    using Report = std::vector<Contribution<V>>;

    static bool is_weight(T weight) { return is_finite(weight) && weight >= 0; }

    Steering<V> run(const Vehicle<V>& vehicle, T dt, Report* report) {
        detail::PriorityBlend<V> groups;
        for (auto begin = entries_.begin(), end = begin; begin != entries_.end(); begin = end) {
            while (end != entries_.end() && end->options.group == begin->options.group) ++end;
            groups.add([&] { return run_group({begin, end}, vehicle, dt, groups.left(), report); });
        }
        return groups.wish();
    }

    // `left` is the say that earlier groups have left.
    static Steering<V> run_group(std::span<Entry> group, const Vehicle<V>& vehicle, T dt, T left,
                                 Report* report) {
        const std::size_t first = report ? report->size() : 0;
        detail::WeightedBlend<V> blend;
        for (const auto& [name, behavior, options] : group) {
            if (!options.enabled || !(options.weight > 0)) continue;
            const Steering<V> wish = behavior(vehicle, dt);
            blend.add(options.weight * wish);
            if (report)
                report->push_back({name, wish, options.weight * detail::clamped(wish.strength, 0, 1)});
        }
        const Steering<V> wish = blend.wish();
        if (!report) return wish;
        for (Contribution<V>& part : std::span(*report).subspan(first))
            part.share = left * wish.strength * detail::share(part.share, blend.total_weight());
        return wish;
    }

    auto find(std::string_view name) {
        return std::find_if(entries_.begin(), entries_.end(),
                            [&](const Entry& entry) { return entry.name == name; });
    }

    std::vector<Entry> entries_;
};

}  // namespace steer
