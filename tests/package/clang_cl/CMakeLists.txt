# Checks that steer::deterministic stops clang-cl from fusing a multiply and an add. `.ci/matrix clang_cl` builds
# this. It reads the assembly of a file with no includes, so it needs neither Windows nor Microsoft's headers.
cmake_minimum_required(VERSION 3.21...4.0)
project(game LANGUAGES CXX)
enable_testing()

# The file uses nothing from glm.
add_library(glm INTERFACE IMPORTED)

if(STEER_SOURCE)
    add_subdirectory(${STEER_SOURCE} steer)
else()
    find_package(steer REQUIRED)
endif()

foreach(target steer deterministic)
    add_library(with_${target} OBJECT multiply_add.cpp)
    target_link_libraries(with_${target} PRIVATE steer::${target})
    target_compile_options(with_${target} PRIVATE /O2 /arch:AVX2 /WX /Fa${target}.asm)
    add_test(NAME ${target} COMMAND ${CMAKE_COMMAND} -E cat ${target}.asm)
endforeach()

# The first shows that this compiler would fuse them.
set_tests_properties(steer PROPERTIES PASS_REGULAR_EXPRESSION vfmadd)
set_tests_properties(deterministic PROPERTIES PASS_REGULAR_EXPRESSION vmulss FAIL_REGULAR_EXPRESSION vfmadd)
