#include "examples/support/drawing/trails.hpp"

#include <algorithm>
#include <array>

#include <glm/geometric.hpp>

namespace sim {

void Trails::record(std::span<const Head> heads) {
    if (steps_ == 0) return;
    ++now_;
    heads = heads.first(std::min(heads.size(), max_trails));
    const std::size_t stride = 1 + steps_ * heads.size() / point_budget;
    for (const Head& head : heads) {
        Trail& trail = trails_[head.id];
        trail.color = head.color;
        extend(trail.samples, head.position, stride);
    }
    std::erase_if(trails_, [&](const auto& entry) { return entry.second.samples.back().step != now_; });
}

void Trails::extend(std::vector<Sample>& samples, Position position, std::size_t stride) const {
    const bool gap = samples.empty() || glm::distance(samples.back().position, position) > jump_;
    if (!gap && !samples.back().after_gap && samples.back().step % stride != 0) samples.pop_back();
    samples.push_back({position, now_, gap});
    while (now_ - samples.front().step > steps_) samples.erase(samples.begin());
}

void Trails::draw(Picture& picture) const {
    constexpr std::array opacity_by_age{0.75, 0.52, 0.32};
    for (const auto& [id, trail] : trails_) {
        Wire piece;
        for (std::size_t i = 1; i < trail.samples.size(); ++i) {
            const Sample& from = trail.samples[i - 1];
            const Sample& to = trail.samples[i];
            const double opacity = opacity_by_age[(now_ - to.step) * opacity_by_age.size() / steps_];
            if (to.after_gap) continue;
            if (piece.points.empty() || from.after_gap || opacity != piece.style.opacity) {
                if (!piece.points.empty()) picture.add(piece);
                piece = {{from.position}, {trail.color, opacity}};
            }
            piece.points.push_back(to.position);
        }
        if (!piece.points.empty()) picture.add(piece);
    }
}

}  // namespace sim
