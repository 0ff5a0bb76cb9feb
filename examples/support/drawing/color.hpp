// Colors that read well on the dark background of the terminal picture and the SVG.
#pragma once

#include <cstdint>

namespace sim {

struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    friend bool operator==(Color, Color) = default;
};

namespace colors {
inline constexpr Color background{0x10, 0x14, 0x1c};
inline constexpr Color white{0xe6, 0xea, 0xf0};
inline constexpr Color gray{0x7a, 0x85, 0x99};
inline constexpr Color red{0xff, 0x6b, 0x6b};
inline constexpr Color orange{0xff, 0xa6, 0x57};
inline constexpr Color yellow{0xf2, 0xd8, 0x66};
inline constexpr Color green{0x6e, 0xe0, 0x8f};
inline constexpr Color cyan{0x56, 0xd4, 0xe8};
inline constexpr Color blue{0x6c, 0x9e, 0xff};
inline constexpr Color violet{0xd0, 0x8c, 0xff};
}  // namespace colors

struct Style {
    Color color = colors::gray;
    double opacity = 1;
    bool filled = false;    ///< For all but lines.
    bool svg_only = false;  ///< For a polygon whose dots would drown all else in a terminal.
};

/// From `a` at a share of 0 to `b` at 1.
Color mix(Color a, Color b, double share);

/// A smooth wheel through the bright colors, red at 0 and again at each whole turn.
Color rainbow(double turns);

}  // namespace sim
