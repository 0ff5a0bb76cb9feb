file(GLOB sources CONFIGURE_DEPENDS support/*/*.cpp)
if(EMSCRIPTEN)
    # play/ has the browser's `sim::run`, and puts the data into each program.
    list(FILTER sources EXCLUDE REGEX "/running/(run|live)[.]cpp$")
    set(data_folder /data)
else()
    set(data_folder ${CMAKE_CURRENT_SOURCE_DIR}/data)
endif()
add_library(steer_sim_support STATIC ${sources})
# Crowds are chaotic, so the sims and the suites that link this need the same bits everywhere.
target_link_libraries(steer_sim_support PUBLIC ${steer_library} steer::deterministic Threads::Threads)
target_compile_definitions(steer_sim_support PUBLIC STEER_DATA_DIR="${data_folder}")

file(GLOB sims CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sims)
    cmake_path(GET source STEM name)
    add_executable(sim_${name} ${source})
    set_target_properties(sim_${name} PROPERTIES OUTPUT_NAME ${name} UNITY_BUILD OFF)
    target_link_libraries(sim_${name} PRIVATE steer_sim_support)
    steer_runs_briefly(sim_${name})
    list(APPEND sim_names ${name})
endforeach()

if(EMSCRIPTEN)
    add_subdirectory(play)
endif()

# A cross build could find the host's libraries.
if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(engines)
endif()
