#pragma once

// Reads from the compiler's macros what it may do with floating-point numbers.

// STEER_FAST_MATH is defined where the compiler may assume that there is no infinity.
#if (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#define STEER_FAST_MATH
#endif

// The target steer::deterministic defines STEER_DETERMINISTIC. Before version 19.30, MSVC fuses a multiply
// and an add even under /fp:precise.
#if defined(STEER_DETERMINISTIC) && defined(_MSC_VER) && !defined(__clang__)
#if _MSC_VER < 1930
#error "steer::deterministic needs Visual Studio 2022 (MSVC 19.30) or later"
#elif defined(_M_FP_FAST) || defined(_M_FP_CONTRACT)
#error "steer::deterministic does not work with /fp:fast or /fp:contract"
#endif
#endif
