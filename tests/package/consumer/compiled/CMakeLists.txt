# Programs that link steer::compiled. STEER_SOURCE is steer's own tree, which has some of their sources.
include_directories(${STEER_SOURCE})

function(add_game name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE steer::compiled)
    add_test(NAME ${name} COMMAND ${name})
endfunction()

add_game(whole_game ${STEER_SOURCE}/tests/compile_time/game.cpp)

# The library goes into a shared one too.
add_library(plugin SHARED flock.cpp)
target_link_libraries(plugin PRIVATE steer::compiled)
target_compile_definitions(plugin PRIVATE EXPECT_COMPILED=1)

# add_flock(NAME EXPECT_COMPILED OPTION...): a game with options that the library lacks must compile its own flock.
function(add_flock name expect_compiled)
    add_game(${name} flock.cpp)
    target_compile_options(${name} PRIVATE -DEXPECT_COMPILED=${expect_compiled} ${ARGN})
endfunction()

if(LOCKSTEP)
    # The whole project asks for its processor's instructions, and for fusing, which the library must not do.
    find_package(Threads REQUIRED)
    add_game(same_bits ${STEER_SOURCE}/tests/determinism/main.cpp)
    target_link_libraries(same_bits PRIVATE steer::deterministic Threads::Threads)
    add_flock(project_flags 1)
    return()
endif()

add_flock(harmless_flags 1 -DGLM_FORCE_LEFT_HANDED -DSTEER_NO_DISPATCH)
add_flock(no_simd 0 -DSTEER_NO_SIMD)
add_flock(own_assert 0 -DOWN_ASSERT)
add_flock(no_asserts 0 -DNDEBUG)
add_flock(fast_math 0 -ffast-math)
add_flock(glm_constructors 0 -DGLM_FORCE_CTOR_INIT)
add_flock(glm_aligned 0 -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES)

# A game may still instantiate the classes in a file of its own.
add_game(own_instances flock.cpp ${STEER_SOURCE}/tests/dispatch/kernels.cpp)
target_compile_options(own_instances PRIVATE -DEXPECT_COMPILED=1 -include tests/dispatch/kernels.hpp)
