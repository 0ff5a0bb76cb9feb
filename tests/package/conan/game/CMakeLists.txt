# A game that gets steer from Conan. ../check.sh copies the sources from ../../consumer, and sets the variables.
cmake_minimum_required(VERSION 3.21...4.0)
project(game LANGUAGES CXX)
enable_testing()

find_package(steer ${VERSION} EXACT REQUIRED)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE steer::steer)
add_test(NAME game COMMAND game ${GLM} ${VERSION})

if(WITH_COMPILED)
    add_executable(flock flock.cpp)
    target_link_libraries(flock PRIVATE steer::compiled)
    target_compile_definitions(flock PRIVATE EXPECT_COMPILED=1)
    add_test(NAME flock COMMAND flock)
endif()

# steer::deterministic must undo the fusing that this game asks for.
add_compile_options(-O2 -march=native -ffp-contract=fast)
add_executable(lockstep lockstep.cpp)
target_link_libraries(lockstep PRIVATE steer::deterministic)
add_test(NAME lockstep COMMAND lockstep)
