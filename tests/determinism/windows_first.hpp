#pragma once

// Puts windows.h's macros in force before steer is read.
// clang-format off
#include <bits/stdc++.h>  // MinGW's C++ library cannot bear min and max
#include <windows.h>
#include <glm/glm.hpp>    // undefines them
// clang-format on

// Microsoft's windows.h defines these too; MinGW's leaves them out of C++.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
