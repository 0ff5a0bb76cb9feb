if(MSVC)
    message(FATAL_ERROR "steer: the benchmarks are defined by g++ and clang flags; use one of those compilers")
endif()

# Sets STEER_RUNS_AVX2 if this compiler can build for x86-64-v3 and this machine can run the result.
if(NOT CMAKE_CROSSCOMPILING)
    include(CheckCXXSourceRuns)
    set(CMAKE_REQUIRED_FLAGS -march=x86-64-v3)
    check_cxx_source_runs([[
        int main() {
            return !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                     __builtin_cpu_supports("bmi2"));
        }]] STEER_RUNS_AVX2)
    unset(CMAKE_REQUIRED_FLAGS)
endif()

function(steer_benchmark_variant name variant)
    add_executable(${name}_${variant} EXCLUDE_FROM_ALL tests/bench/${name}_bench.cpp)
    target_compile_options(${name}_${variant} PRIVATE ${ARGN} -DNDEBUG)
    target_compile_definitions(${name}_${variant} PRIVATE STEER_BENCH_FLAGS="${variant}")
    target_link_libraries(${name}_${variant} PRIVATE steer::steer Threads::Threads ${libraries})
    add_dependencies(bench_${name} ${name}_${variant})
endfunction()

# steer_benchmark(NAME LIBRARY...) makes the target bench_NAME from tests/bench/NAME_bench.cpp.
# One that lacks a library is left out, so that each needs only its own rival installed.
function(steer_benchmark name)
    set(libraries ${ARGN})
    steer_has_libraries(found "the ${name} benchmark" ${libraries})
    if(NOT found)
        return()
    endif()
    add_custom_target(bench_${name} ALL)
    steer_benchmark_variant(${name} default -O2)
    if(STEER_RUNS_AVX2)
        steer_benchmark_variant(${name} avx2 -O3 -march=x86-64-v3)
        # clang-tidy reads the source once, through the default variant.
        set_target_properties(${name}_avx2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
endfunction()

# These time nothing, so one build serves.
foreach(name IN ITEMS chart trips variations tune walking)
    add_custom_target(bench_${name} ALL)
    set(libraries steer_sim_support)
    steer_benchmark_variant(${name} default -O2)
endforeach()

steer_benchmark(behaviors)
steer_benchmark(context)
steer_benchmark(grid)
steer_benchmark(horde)
steer_benchmark(vehicles)

find_package(nanoflann CONFIG QUIET)
steer_benchmark(flock nanoflann::nanoflann)

find_package(Boost CONFIG QUIET)
steer_benchmark(navigate Boost::headers steer_sim_support)

include(cmake/recast.cmake)
steer_benchmark(crowd steer_detour)
steer_benchmark(scenes steer_detour steer_sim_support)
steer_benchmark(level steer_detour steer_recast steer_sim_support)
steer_benchmark(bake steer_detour steer_recast steer_sim_support)

find_package(TBB CONFIG QUIET)
steer_benchmark(scale TBB::tbb)

# The tests' operator new counts the bytes in use.
add_library(steer_counted_memory INTERFACE)
target_sources(steer_counted_memory INTERFACE ${PROJECT_SOURCE_DIR}/tests/memory/allocations.cpp)
steer_benchmark(growth steer_counted_memory)
steer_benchmark(air steer_counted_memory steer_sim_support)
