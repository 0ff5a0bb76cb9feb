// steer compiles under the macros of windows.h, Qt and X11, and leaves them as it found them. The standard
// library, doctest and glm come first, since coping with these macros is their own affair.
// This file only has to COMPILE, on its own.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <doctest/doctest.h>
#include <glm/glm.hpp>

// NOLINTBEGIN: the names and the definitions are not ours.
// windows.h, without NOMINMAX or WIN32_LEAN_AND_MEAN.
#define small char
#define hyper __int64
#define near
#define far
#define pascal __stdcall
#define cdecl
#define interface struct
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define IN
#define OUT
#define OPTIONAL
#define NEAR near
#define FAR far
#define CONST const
#define VOID void
#define TRUE 1
#define FALSE 0
#define ERROR 0
#define DELETE (0x00010000L)
#define INFINITE 0xFFFFFFFF
#define ABSOLUTE 1
#define RELATIVE 2
#define TRANSPARENT 1
#define OPAQUE 2
#define CALLBACK __stdcall
#define Yield()
#define GetObject GetObjectW
#define DrawText DrawTextW

// Qt, without QT_NO_KEYWORDS.
#define Q_SLOTS
#define Q_SIGNALS public
#define Q_FOREACH(variable, container) for (variable : container)
#define Q_FOREVER for (;;)
#define slots Q_SLOTS
#define signals Q_SIGNALS
#define emit
#define foreach Q_FOREACH
#define forever Q_FOREVER

// X11/X.h, X11/Xlib.h and X11/Xutil.h.
#define None 0L
#define Status int
#define AllPlanes ((unsigned long)~0L)
#define Bool int
#define True 1
#define False 0
#define Always 2
#define Success 0
#define Above 0
#define Below 1
#define Opposite 4
#define Complex 0
#define Nonconvex 1
#define Convex 2
#define Unsorted 0
#define Expose 12
#define KeyPress 2
#define CurrentTime 0L
#define BadValue 2
#define BadLength 16
#define InputOnly 2
#define DestroyAll 0
#define NoValue 0x0000
#define AllValues 0x000F
// NOLINTEND

#include <steer/debug/draw.hpp>
#include <steer/debug/draw_mesh.hpp>
#include <steer/steer.hpp>

// The macros that could be identifiers in steer still expand as they did.
#define QUOTED(...) #__VA_ARGS__
#define EXPANDED(...) std::string_view(QUOTED(__VA_ARGS__))
static_assert(EXPANDED(small) == "char");
static_assert(EXPANDED(interface) == "struct");
static_assert(EXPANDED(near far IN OUT OPTIONAL).empty());
static_assert(min(1, 2) == 1 && max(1, 2) == 2);
static_assert(EXPANDED(slots emit).empty());
static_assert(EXPANDED(signals) == "public");
static_assert(EXPANDED(foreach) == "Q_FOREACH");
static_assert(EXPANDED(forever) == "for (;;)");
static_assert(EXPANDED(Status Bool) == "int int");
static_assert(EXPANDED(None Always Success) == "0L 2 0");

// steer has been read under the macros. The tests that instantiate it use these words themselves.
#undef min
#undef max
#undef near
#undef far
#undef small
#undef slots

#include "tests/compat/instances.hpp"
