# The doctest suites: one program for each folder of tests/, from the *_test.cpp files in it and below it.
file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.cpp)
foreach(source IN LISTS sources)
    string(REGEX MATCH "^[^/]+" folder ${source})
    if(NOT TARGET test_${folder})
        add_executable(test_${folder})
        target_link_libraries(test_${folder} PRIVATE steer_test_main)
        add_test(NAME ${folder} COMMAND test_${folder})
        add_dependencies(suites test_${folder})
    endif()
    target_sources(test_${folder} PRIVATE ${source})
endforeach()

# These take longer to optimize than to run.
foreach(target test_api test_core test_debug)
    steer_runs_briefly(${target})
endforeach()

# The longest starts first. It spends its time in the crowd's kernels, which are slow unless inlined.
# Under the sanitizers it takes over ten minutes, so it has longer before it counts as hung.
set_tests_properties(groups PROPERTIES COST 1000 TIMEOUT 1800)
if(STEER_QUICK_BUILD AND STEER_TEST_ASSERTS AND NOT MSVC)
    target_compile_options(test_groups PRIVATE -O1)
endif()

# This suite alone replaces operator new, so that the sanitizers still watch the others.
target_sources(test_memory PRIVATE memory/allocations.cpp)
set_source_files_properties(memory/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# This file instantiates a float kernel. The linker may take that copy for the whole suite, so it must have AVX2 too.
set_source_files_properties(groups/detail/crowd/solver/neighbor_search_test.cpp
    PROPERTIES COMPILE_OPTIONS -USTEER_NO_DISPATCH)
