#include "examples/support/drawing/color.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sim {

Color mix(Color a, Color b, double share) {
    const auto channel = [t = std::clamp(share, 0.0, 1.0)](double from, double to) {
        return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, t)));
    };
    return {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b)};
}

Color rainbow(double turns) {
    static constexpr std::array wheel{colors::red,  colors::orange, colors::yellow, colors::green,
                                      colors::cyan, colors::blue,   colors::violet};
    if (!std::isfinite(turns)) return colors::white;
    const double place = (turns - std::floor(turns)) * wheel.size();
    const auto before = static_cast<std::size_t>(place);
    return mix(wheel[before % wheel.size()], wheel[(before + 1) % wheel.size()], place - std::floor(place));
}

}  // namespace sim
