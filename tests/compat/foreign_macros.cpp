// steer compiles under the macros of windows.h, Qt, X11, Apple and Unreal, and leaves them as it found them.
// The standard library, doctest and glm come first, since coping with these macros is their own affair. This
// file only has to COMPILE, on its own.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <bitset>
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
#include <map>
#include <memory>
#include <numbers>
#include <numeric>
#include <optional>
#include <set>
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

// Apple's AssertMacros.h, MacTypes.h and objc.h. The asserts stand for statements, so any use of one fails
// here.
#define A_STATEMENT static_assert(false, "steer uses the name of a foreign macro")
#define check(...) A_STATEMENT
#define check_string(...) A_STATEMENT
#define check_noerr(...) A_STATEMENT
#define check_noerr_string(...) A_STATEMENT
#define check_compile_time(...) A_STATEMENT
#define check_tolerance(...) A_STATEMENT
#define ncheck(...) A_STATEMENT
#define ncheck_string(...) A_STATEMENT
#define verify(...) A_STATEMENT
#define verify_string(...) A_STATEMENT
#define verify_action(...) A_STATEMENT
#define verify_noerr(...) A_STATEMENT
#define verify_noerr_string(...) A_STATEMENT
#define verify_noerr_action(...) A_STATEMENT
#define nverify(...) A_STATEMENT
#define nverify_string(...) A_STATEMENT
#define require(...) A_STATEMENT
#define require_quiet(...) A_STATEMENT
#define require_string(...) A_STATEMENT
#define require_action(...) A_STATEMENT
#define require_action_quiet(...) A_STATEMENT
#define require_action_string(...) A_STATEMENT
#define require_noerr(...) A_STATEMENT
#define require_noerr_quiet(...) A_STATEMENT
#define require_noerr_string(...) A_STATEMENT
#define require_noerr_action(...) A_STATEMENT
#define require_noerr_action_quiet(...) A_STATEMENT
#define require_noerr_action_string(...) A_STATEMENT
#define nrequire(...) A_STATEMENT
#define nrequire_quiet(...) A_STATEMENT
#define nrequire_string(...) A_STATEMENT
#define nrequire_action(...) A_STATEMENT
#define nrequire_action_quiet(...) A_STATEMENT
#define nrequire_action_string(...) A_STATEMENT
#define debug_string(...) A_STATEMENT
#define nil nullptr
#define Nil nullptr
#define YES true
#define NO false

// Unreal Engine, which has `check` and `verify` too.
#define checkf(...) A_STATEMENT
#define ensure(...) A_STATEMENT
#define PI 3.1415926535897932F
// NOLINTEND

#include <steer/baking/bake.hpp>
#include <steer/debug/draw.hpp>
#include <steer/debug/draw_mesh.hpp>
#include <steer/debug/draw_volume.hpp>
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
static_assert(EXPANDED(nil YES) == "nullptr true");
static_assert(EXPANDED(None Always Success) == "0L 2 0");

// steer has been read under the macros. The tests that instantiate it use these words themselves.
#undef min
#undef max
#undef near
#undef far
#undef small
#undef slots
#undef check
#undef require

#include "tests/compat/instances.hpp"
