# Settings for steer's own sims, tests and benchmarks. None of them reaches steer::steer.

# The sims and the closed-loop tests are too slow unoptimized.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(MSVC)
    set(options /W4 /permissive- /utf-8 /bigobj)
else()
    set(options -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion)
endif()

option(STEER_TEST_ASSERTS "Keep asserts on in the tests, whatever the build type" ON)
option(STEER_QUICK_BUILD "Do not optimize programs that the tests run only briefly" OFF)
mark_as_advanced(STEER_TEST_ASSERTS STEER_QUICK_BUILD)

# This covers all that the tests link or run.
if(STEER_BUILD_TESTS AND STEER_TEST_ASSERTS)
    list(APPEND options -UNDEBUG)
endif()
add_compile_options(${options})

set(STEER_COMPILED_FLAGS "" CACHE STRING "More compiler flags for steer::compiled, as a list")
mark_as_advanced(STEER_COMPILED_FLAGS)
target_compile_options(steer_compiled PRIVATE ${options} ${STEER_COMPILED_FLAGS})
set_target_properties(steer_compiled PROPERTIES CXX_EXTENSIONS OFF)

# steer::compiled pays where many programs are built. A lone sim needs only a part of it, and each benchmark has
# flags of its own.
if((STEER_BUILD_TESTS OR EMSCRIPTEN) AND NOT STEER_BUILD_BENCHMARKS)
    set(steer_library steer::compiled)
else()
    set(steer_library steer::steer)
endif()

# For "tests/support/x.hpp" and "examples/support/x.hpp".
include_directories(${PROJECT_SOURCE_DIR})

find_package(Threads REQUIRED)

# Marks a target whose tests are so short that optimizing it would cost more time than it saves.
function(steer_runs_briefly target)
    if(STEER_QUICK_BUILD AND NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
endfunction()

# steer_has_libraries(RESULT WHAT LIBRARY...) sets RESULT to whether every LIBRARY is a target.
# If one is not, it says that WHAT is left out.
function(steer_has_libraries result what)
    foreach(library IN LISTS ARGN)
        if(NOT TARGET ${library})
            message(STATUS "steer: leaving out ${what}, which needs ${library}")
            set(${result} FALSE PARENT_SCOPE)
            return()
        endif()
    endforeach()
    set(${result} TRUE PARENT_SCOPE)
endfunction()
