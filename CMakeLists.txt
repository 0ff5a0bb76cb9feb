cmake_minimum_required(VERSION 3.21...4.0)

# The version is written only in version.hpp.
set(version_header ${CMAKE_CURRENT_LIST_DIR}/include/steer/version.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(STRINGS ${version_header} version REGEX "^#define STEER_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM version REPLACE "[^0-9]" "")
list(JOIN version . version)

project(steer VERSION ${version} DESCRIPTION "Steering behaviors over glm" LANGUAGES CXX)

option(STEER_BUILD_EXAMPLES "Build the console sims" ${PROJECT_IS_TOP_LEVEL})
option(STEER_BUILD_TESTS "Build the tests, and the sims that they run" ${PROJECT_IS_TOP_LEVEL})
option(STEER_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(STEER_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

include(cmake/dependencies.cmake)
steer_get_glm(glm_target)

add_library(steer INTERFACE)
add_library(steer::steer ALIAS steer)
target_compile_features(steer INTERFACE cxx_std_20)
# In a game, these are system headers, so that the game's own warnings do not fire in them.
set(system SYSTEM)
if(PROJECT_IS_TOP_LEVEL)
    set(system "")
endif()
target_include_directories(steer ${system} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# The installed package picks its glm again, in the project that uses it.
target_link_libraries(steer INTERFACE $<BUILD_INTERFACE:${glm_target}>)

# steer::steer, and the flags that give the same bits on every platform; see docs/building.md.
add_library(steer_deterministic INTERFACE)
add_library(steer::deterministic ALIAS steer_deterministic)
set_target_properties(steer_deterministic PROPERTIES EXPORT_NAME deterministic)
target_link_libraries(steer_deterministic INTERFACE steer)
# With this, the headers refuse an MSVC that cannot give those bits.
target_compile_definitions(steer_deterministic INTERFACE STEER_DETERMINISTIC)
# The installed package picks the flags again, for the compiler of the project that uses it.
include(cmake/deterministic_flags.cmake)
steer_deterministic_flags(deterministic_flags)
target_compile_options(steer_deterministic INTERFACE "$<BUILD_INTERFACE:${deterministic_flags}>")

# steer::steer, with the heavy code for float compiled once.
include(cmake/compiled.cmake)
steer_add_compiled(${PROJECT_SOURCE_DIR}/src)
add_library(steer::compiled ALIAS steer_compiled)

if(STEER_INSTALL)
    include(cmake/install.cmake)
endif()

if(STEER_BUILD_EXAMPLES OR STEER_BUILD_TESTS OR STEER_BUILD_BENCHMARKS)
    include(cmake/development.cmake)
    add_subdirectory(examples)
endif()
if(STEER_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(STEER_BUILD_BENCHMARKS)
    include(cmake/benchmarks.cmake)
endif()
