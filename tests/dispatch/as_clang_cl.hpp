#pragma once

// Included first by `.ci/matrix dispatch_clang_cl`, so that steer's headers see clang-cl's macros. The other
// libraries need the true ones, and so come before that.

#include <bits/stdc++.h>

#include <glm/ext.hpp>

// NOLINTBEGIN: the names are not ours.
#undef __GNUC__
#define _MSC_VER 1930

extern "C" {
[[gnu::weak]] int __isa_available = (__builtin_cpu_init(), __builtin_cpu_supports("avx2") ? 5 : 1);
}
// NOLINTEND
