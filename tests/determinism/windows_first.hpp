#pragma once

// Puts windows.h's macros in force before steer and glm are read. MinGW's C++ library cannot bear min and
// max, so it comes first.
#include <bits/stdc++.h>
#include <windows.h>

// Microsoft's windows.h defines these too; MinGW's leaves them out of C++.
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
