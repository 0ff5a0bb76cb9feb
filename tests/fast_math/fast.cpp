// The file that is built with -ffast-math.

#include "tests/fast_math/file.hpp"

Values fast_values() { return own_values(); }

const char* fault_in_fast_file(const Values& values) { return fault_with(values); }
