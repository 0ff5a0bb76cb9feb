# Settings for steer's own sims, tests and benchmarks. None of them reaches steer::steer.

# The sims and the closed-loop tests are too slow unoptimized.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(MSVC)
    add_compile_options(/W4 /permissive- /utf-8 /bigobj)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion)
endif()

# Asserts stay on in every build type, and in all that the tests link or run.
if(STEER_BUILD_TESTS)
    add_compile_options(-UNDEBUG)
endif()

# For "tests/support/x.hpp" and "examples/support/x.hpp".
include_directories(${PROJECT_SOURCE_DIR})

find_package(Threads REQUIRED)

# Sets STEER_RUNS_AVX2 if this compiler can build for x86-64-v3 and this machine can run the result.
function(steer_check_avx2)
    if(MSVC OR CMAKE_CROSSCOMPILING)
        return()
    endif()
    include(CheckCXXSourceRuns)
    set(CMAKE_REQUIRED_FLAGS -march=x86-64-v3)
    check_cxx_source_runs([[
        int main() {
            return !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                     __builtin_cpu_supports("bmi2"));
        }]] STEER_RUNS_AVX2)
endfunction()
