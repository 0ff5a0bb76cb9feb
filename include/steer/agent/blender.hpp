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
struct BlendOptions {
    T weight = 1;   // against the others in its group
    int group = 0;  // lower groups have priority
    bool enabled = true;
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
        BlendOptions<T> options;
    };

    // False also for a name that is taken.
    bool add(std::string_view name, Behavior behavior, const BlendOptions<T>& options = {}) {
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
    Steering<V> blend(const Vehicle<V>& vehicle, T dt) {
        detail::PriorityBlend<V> groups;
        for (auto begin = entries_.begin(), end = begin; begin != entries_.end(); begin = end) {
            while (end != entries_.end() && end->options.group == begin->options.group) ++end;
            groups.add([&] { return blend_group({begin, end}, vehicle, dt); });
        }
        return groups.wish();
    }

private:
    static bool is_weight(T weight) { return is_finite(weight) && weight >= 0; }

    static Steering<V> blend_group(std::span<Entry> group, const Vehicle<V>& vehicle, T dt) {
        detail::WeightedBlend<V> blend;
        for (const auto& [name, behavior, options] : group) {
            if (options.enabled && options.weight > 0) blend.add(options.weight * behavior(vehicle, dt));
        }
        return blend.wish();
    }

    auto find(std::string_view name) {
        return std::find_if(entries_.begin(), entries_.end(),
                            [&](const Entry& entry) { return entry.name == name; });
    }

    std::vector<Entry> entries_;
};

}  // namespace steer
