#pragma once

// Saves to bytes and loads from them. docs/save_format.md describes the format.
//
// A save has two parts. The lasting part holds bodies, orders, obstacles and handles, and every later release
// reads it. The working state is a copy of the members, which only the release that wrote it reads.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <steer/core/detail/compiled.hpp>
#include <steer/saving/detail/bakes.hpp>
#include <steer/saving/detail/envelope.hpp>
#include <steer/saving/detail/groups.hpp>
#include <steer/saving/detail/instances.hpp>
#include <steer/saving/detail/reader.hpp>
#include <steer/saving/detail/writer.hpp>
#include <steer/saving/load_result.hpp>

namespace steer {

/// What `save` and `load` take: a `Crowd`, `Flock`, `Squad`, `Obstacles`, `NavMesh`, `NavVolume`, `TileGrid`,
/// `WaypointGraph`, `Route` or `Bake`.
template <class Object>
concept Saveable = requires {
    typename detail::Saving<Object>::Lasting;
};

/// Options of `save`.
struct SaveOptions {
    /// Whether to write the working state too. Without it a save is much smaller, but what is loaded from it
    /// does not go on with the same bits.
    bool exact = true;
};

/// Options of `load`.
struct LoadOptions {
    /// Whether to read the working state, where this release wrote it.
    bool exact = true;
    /// The most work that the load may do, which bounds its time and memory. Most of it goes into building a
    /// mesh, and a unit is about one look at a face. By default it is 20 million and 1,000 for each byte, up
    /// to 500 million. Too little refuses a large level, and too much lets a forged save stall the game.
    std::optional<std::uint64_t> work_limit{};
};

/// The object as bytes, for a file or the network. Every platform can load them.
template <Saveable Object>
[[nodiscard]] STEER_PER_ISA std::vector<std::byte> save(const Object& object,
                                                        const SaveOptions& options = {}) {
    using Saving = detail::Saving<Object>;
    std::vector<std::byte> working_state;
    if constexpr (!detail::AllLasting<Object>) {
        if (options.exact) working_state = detail::encoded(object);
    }
    return detail::seal({Saving::type, detail::encoded(Saving::lasting(object)), working_state});
}

/// Replaces an object by the one that `save` turned into these bytes. The handles of the saved one are valid
/// in it. If the status is not `ok`, nothing has changed. It is safe on any bytes, even forged ones.
template <Saveable Object>
[[nodiscard]] STEER_PER_ISA LoadResult load(std::span<const std::byte> bytes, Object& object,
                                            const LoadOptions& options = {}) {
    using Saving = detail::Saving<Object>;
    detail::Contents contents;
    if (const LoadStatus status = detail::unseal(bytes, contents); status != LoadStatus::ok) return {status};
    if (contents.type != Saving::type) return {LoadStatus::wrong_type};

    detail::WorkMeter work{options.work_limit.value_or(detail::default_work_limit(bytes.size()))};
    if constexpr (!detail::AllLasting<Object>) {
        if (Object exact; options.exact && detail::decode(contents.working_state, exact, work)) {
            object = std::move(exact);
            return {LoadStatus::ok, true, work.done};
        }
    }
    typename Saving::Lasting lasting;
    Object restored;
    const bool is_restored =
        detail::decode(contents.lasting, lasting, work) && Saving::restore(lasting, restored, work);
    if (work.is_over()) return {LoadStatus::over_work_limit, false, work.done};
    if (!is_restored) return {LoadStatus::damaged, false, work.done};
    object = std::move(restored);
    return {LoadStatus::ok, detail::AllLasting<Object>, work.done};
}

#if defined(STEER_COMPILED)
STEER_SAVING_INSTANCES(extern template)
#endif

}  // namespace steer
