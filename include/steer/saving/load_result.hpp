#pragma once

// The outcome of `load`.

namespace steer {

/// Why bytes were refused.
enum class LoadStatus {
    ok,             ///< They were loaded.
    not_a_save,     ///< They do not begin as those from `save` do.
    cut_short,      ///< They end too soon.
    damaged,        ///< Some have been changed or added, or they describe something that cannot be.
    newer_version,  ///< A later release of steer wrote them, in a format that this one does not know.
    wrong_type,     ///< They hold another class, or the same one with another vector type.
};

/// What `load` returns.
struct LoadResult {
    /// What was wrong, if anything.
    LoadStatus status = LoadStatus::ok;
    /// Whether the working state was loaded too, so that the object goes on with the same bits as the one
    /// that was saved.
    bool is_exact = false;
};

}  // namespace steer
