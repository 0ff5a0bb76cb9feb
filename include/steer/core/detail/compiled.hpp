#pragma once

// Defines STEER_COMPILED if this file can leave the heavy code for float to the sources in src/. Headers then
// declare those templates `extern`, and define their heavy members outside the class, since `extern` does not
// cover inline functions.
//
// Give each such member a link name of its own for each instruction set; see isa.hpp. Otherwise the linker
// could take another file's copy, built for a newer processor, in place of the library's.

#include <steer/core/assert.hpp>
#include <steer/core/detail/isa.hpp>
#include <steer/core/vector.hpp>

// The target steer::compiled generates this header, which compares the library's settings with this file's.
// An editor may read this file before the first build has done so.
#if defined(STEER_COMPILED_SETTINGS)
#if __has_include(STEER_COMPILED_SETTINGS)
#include STEER_COMPILED_SETTINGS
#endif
#endif
