#pragma once

// The outcome of `load`.

#include <cstdint>

namespace steer {

/// Why bytes were refused.
enum class LoadStatus {
    ok,               ///< They were loaded.
    not_a_save,       ///< They do not begin as those from `save` do.
    cut_short,        ///< They end too soon.
    damaged,          ///< Some have been changed or added, or they describe something that cannot be.
    newer_version,    ///< A later release of steer wrote them, in a format that this one does not know.
    wrong_type,       ///< They hold another class, or the same one with another vector type.
    over_work_limit,  ///< Loading them takes more than `LoadOptions::work_limit`. Raise that if you trust
                      ///< them.
};

/// What `load` returns.
struct LoadResult {
    /// What was wrong, if anything.
    LoadStatus status = LoadStatus::ok;
    /// Whether the working state was loaded too, so that the object goes on with the same bits as the one
    /// that was saved.
    bool is_exact = false;
    /// The work that was counted, in the unit of `LoadOptions::work_limit`.
    std::uint64_t work = 0;
};

}  // namespace steer
