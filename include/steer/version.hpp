#pragma once

// The version of steer, for `#if`. CMakeLists.txt reads the three numbers from here.

/// The first number of the version: the 1 of 1.2.3.
#define STEER_VERSION_MAJOR 0
/// The second number of the version, from 0 to 99: the 2 of 1.2.3.
#define STEER_VERSION_MINOR 3
/// The third number of the version, from 0 to 99: the 3 of 1.2.3.
#define STEER_VERSION_PATCH 0

/// The whole version as one number that grows with each release: 1.2.3 is 10203.
#define STEER_VERSION (STEER_VERSION_MAJOR * 10000 + STEER_VERSION_MINOR * 100 + STEER_VERSION_PATCH)
