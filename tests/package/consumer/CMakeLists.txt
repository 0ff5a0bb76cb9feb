# A game that uses steer. ../check_package.cmake sets WORK, VERSION, WAY, GLM and OWN_GLM_TARGET, and for
# compiled/ also STEER_SOURCE and LOCKSTEP.
cmake_minimum_required(VERSION 3.21...4.0)
project(game LANGUAGES CXX)
enable_testing()

if(OWN_GLM_TARGET)
    add_library(${OWN_GLM_TARGET} INTERFACE IMPORTED)
    target_include_directories(${OWN_GLM_TARGET} INTERFACE ${WORK}/own_glm)
endif()

set(settings_before "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}")

if(WAY STREQUAL "fetch_content")
    include(FetchContent)
    FetchContent_Declare(steer GIT_REPOSITORY file://${WORK}/steer GIT_TAG origin/under-test)
    FetchContent_MakeAvailable(steer)
elseif(WAY STREQUAL "add_subdirectory")
    add_subdirectory(${WORK}/steer steer)
else()
    find_package(steer 999 QUIET)
    if(steer_FOUND)
        message(SEND_ERROR "steer ${steer_VERSION} passed for a later version")
    endif()
    # Any older version will do, and several parts of a game may each ask for one.
    find_package(steer 0.1 REQUIRED)
    find_package(steer 0.2 REQUIRED)
    find_package(steer ${VERSION} EXACT REQUIRED)
endif()

if(STEER_SOURCE)
    add_subdirectory(compiled)
    return()
endif()

# Neither C++20 nor glm is asked for here: steer::steer must bring both.
add_executable(game main.cpp)
target_link_libraries(game PRIVATE steer::steer)
add_test(NAME game COMMAND game ${GLM} ${VERSION})
# steer compares floats exactly, so this fails unless its headers are system headers.
if(NOT MSVC)
    target_compile_options(game PRIVATE -Werror=float-equal)
endif()

# steer::deterministic must bring the same, and undo the fusing that this game asks for.
if(NOT MSVC)
    add_compile_options(-O2 -march=native -ffp-contract=fast)
endif()
add_executable(lockstep lockstep.cpp)
target_link_libraries(lockstep PRIVATE steer::deterministic)
add_test(NAME lockstep COMMAND lockstep)

# steer::steer must bring nothing else.
function(expect what actual expected)
    if(NOT actual STREQUAL expected)
        message(SEND_ERROR "${what}: expected '${expected}', got '${actual}'")
    endif()
endfunction()

expect("the game's settings" "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_STANDARD}" "${settings_before}")
foreach(property INTERFACE_COMPILE_OPTIONS INTERFACE_COMPILE_DEFINITIONS INTERFACE_LINK_OPTIONS)
    get_property(flags TARGET steer::steer PROPERTY ${property})
    expect(${property} "${flags}" "")
endforeach()
if(NOT WAY STREQUAL "find_package")
    get_directory_property(targets DIRECTORY ${steer_SOURCE_DIR} BUILDSYSTEM_TARGETS)
    expect("steer's targets" "${targets}" "steer;steer_deterministic;steer_compiled;steer_compiled_probe")
    get_directory_property(folders DIRECTORY ${steer_SOURCE_DIR} SUBDIRECTORIES)
    expect("steer's subdirectories" "${folders}" "")
    get_directory_property(tests DIRECTORY ${steer_SOURCE_DIR} TESTS)
    expect("steer's tests" "${tests}" "")
endif()
