steer_get_doctest()
add_library(steer_test_main OBJECT main.cpp)
target_link_libraries(steer_test_main PUBLIC doctest::doctest steer_sim_support)
target_compile_definitions(steer_test_main PUBLIC STEER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# There is nothing of ours in it for clang-tidy to read.
set_target_properties(steer_test_main PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
steer_runs_briefly(steer_test_main)

add_custom_target(suites)
option(STEER_BUILD_SUITES "Build the doctest suites among the tests" ON)
mark_as_advanced(STEER_BUILD_SUITES)
if(STEER_BUILD_SUITES)
    include(${PROJECT_SOURCE_DIR}/cmake/suites.cmake)
endif()

# The sims, run as a user would run them.
file(GLOB sims CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.cpp)
foreach(source IN LISTS sims)
    cmake_path(GET source STEM name)
    add_test(NAME sim.${name}
        COMMAND ${CMAKE_COMMAND} -DSIM=$<TARGET_FILE:sim_${name}> -P ${PROJECT_SOURCE_DIR}/cmake/check_sim.cmake)
endforeach()

add_test(NAME sim.crowd_saves
    COMMAND ${CMAKE_COMMAND} -DSIM=$<TARGET_FILE:sim_crowd> -DWORK=${CMAKE_CURRENT_BINARY_DIR}/saves
        -P ${PROJECT_SOURCE_DIR}/cmake/check_saved_crowd.cmake)
add_test(NAME sim.hunt_catches COMMAND sim_hunt --headless)
set_tests_properties(sim.hunt_catches PROPERTIES PASS_REGULAR_EXPRESSION "caught [1-9]")

# The engine examples whose packages were found. Each checks its own outcome.
file(GLOB engines CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/engines/*.cpp)
foreach(source IN LISTS engines)
    cmake_path(GET source STEM name)
    if(TARGET engine_${name})
        add_test(NAME engine.${name} COMMAND engine_${name})
    endif()
endforeach()

# The shortest curves against those of OMPL, where that is installed.
find_path(STEER_OMPL_INCLUDE ompl/config.h PATH_SUFFIXES ompl-1.5 ompl-1.6 ompl-1.7)
find_path(STEER_EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3)
find_library(STEER_OMPL_LIBRARY ompl)
mark_as_advanced(STEER_OMPL_INCLUDE STEER_EIGEN_INCLUDE STEER_OMPL_LIBRARY)
if(STEER_OMPL_INCLUDE AND STEER_EIGEN_INCLUDE AND STEER_OMPL_LIBRARY)
    add_executable(ompl_test ompl/curves.cpp)
    target_include_directories(ompl_test SYSTEM PRIVATE ${STEER_OMPL_INCLUDE} ${STEER_EIGEN_INCLUDE})
    target_link_libraries(ompl_test PRIVATE steer::steer ${STEER_OMPL_LIBRARY})
    add_test(NAME engine.ompl COMMAND ompl_test)
endif()

# One simulation must give the hash in its source, whatever the flags. .ci/matrix tries many more.
set(STEER_DETERMINISM_FLAGS "" CACHE STRING "More compiler flags for the determinism test, as a list")
mark_as_advanced(STEER_DETERMINISM_FLAGS)
add_executable(determinism_test determinism/main.cpp)
set_target_properties(determinism_test PROPERTIES UNITY_BUILD OFF)
target_link_libraries(determinism_test PRIVATE steer::deterministic Threads::Threads)
target_compile_options(determinism_test PRIVATE ${STEER_DETERMINISM_FLAGS})
add_test(NAME determinism COMMAND determinism_test)

add_executable(determinism_compiled_test determinism/main.cpp)
set_target_properties(determinism_compiled_test PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(determinism_compiled_test PRIVATE steer::compiled steer::deterministic Threads::Threads)
add_test(NAME determinism_compiled COMMAND determinism_compiled_test)
add_dependencies(suites determinism_compiled_test)

# Random games under an oracle. .ci/matrix plays many more.
if(STEER_BUILD_SUITES)
    add_executable(soak_test soak/main.cpp)
    set_target_properties(soak_test PROPERTIES UNITY_BUILD OFF)
    target_include_directories(soak_test PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(soak_test PRIVATE steer::compiled steer::deterministic)
    add_test(NAME soak COMMAND soak_test orders 0 8 2)
    add_test(NAME soak.traffic COMMAND soak_test traffic 0 4 1)
    add_test(NAME soak.hordes COMMAND soak_test hordes 0 2 1)
    add_test(NAME soak.air COMMAND soak_test air 0 2 1)
    add_dependencies(suites soak_test)
endif()

if(NOT MSVC)
    add_test(NAME isa
        COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${PROJECT_SOURCE_DIR}/cmake/check_isa.cmake)
    add_test(NAME float_mode
        COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${PROJECT_SOURCE_DIR}/cmake/check_float_mode.cmake)

    # One file has -ffast-math. The linker keeps the first copy of an inline function, so both orders are tried.
    foreach(file fast plain)
        add_library(fast_math_${file} OBJECT fast_math/${file}.cpp)
        target_link_libraries(fast_math_${file} PRIVATE steer::steer)
        steer_runs_briefly(fast_math_${file})
    endforeach()
    target_compile_options(fast_math_fast PRIVATE -ffast-math)
    add_executable(fast_first $<TARGET_OBJECTS:fast_math_fast> $<TARGET_OBJECTS:fast_math_plain>)
    add_executable(plain_first $<TARGET_OBJECTS:fast_math_plain> $<TARGET_OBJECTS:fast_math_fast>)
    foreach(program fast_first plain_first)
        add_test(NAME fast_math.${program} COMMAND ${program})
        add_dependencies(suites ${program})
    endforeach()
endif()

# Only compiled, for the warnings and clang-tidy. The file says how to link and run it.
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/readers.cpp)
    add_library(fuzz_readers OBJECT fuzz/readers.cpp)
    set_target_properties(fuzz_readers PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(fuzz_readers PRIVATE steer_sim_support)
    steer_runs_briefly(fuzz_readers)
endif()

# The code in the README and the docs.
include(${PROJECT_SOURCE_DIR}/cmake/doc_tests.cmake)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
    steer_test_page(${page})
endforeach()

add_subdirectory(package)
