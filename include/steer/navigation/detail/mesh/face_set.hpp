#pragma once

// A sparse set (Briggs and Torczon, 1993), for searches that touch few of many faces.

#include <cstddef>
#include <vector>

#include <steer/core/detail/lists.hpp>
#include <steer/navigation/detail/mesh/lattice.hpp>
#include <steer/navigation/detail/reserve.hpp>

namespace steer::detail::inline STEER_ISA::mesh {

// A set of faces that keeps their order. It is emptied in constant time.
class FaceSet {
public:
    void restart(std::size_t face_count) {
        faces_.clear();
        resize_with_room(index_, face_count);
        faces_.reserve(index_.capacity());
    }

    [[nodiscard]] bool contains(Id face) const {
        return face < index_.size() && index_[face] < faces_.size() && faces_[index_[face]] == face;
    }

    // False if it was there already.
    bool insert(Id face) {
        if (contains(face)) return false;
        index_[face] = static_cast<Id>(faces_.size());
        faces_.push_back(face);
        return true;
    }

    [[nodiscard]] const std::vector<Id>& faces() const { return faces_; }

private:
    std::vector<Id> faces_;
    std::vector<Id> index_;
};

}  // namespace steer::detail::inline STEER_ISA::mesh
