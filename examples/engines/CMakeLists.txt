# steer_engine(NAME LIBRARY...) makes engine_NAME from NAME.cpp, unless a library is missing.
# The libraries are imported targets, so their headers count as system headers.
function(steer_engine name)
    steer_has_libraries(found "the ${name} example" ${ARGN})
    if(NOT found)
        return()
    endif()
    add_executable(engine_${name} ${name}.cpp)
    set_target_properties(engine_${name} PROPERTIES OUTPUT_NAME ${name} UNITY_BUILD OFF)
    target_link_libraries(engine_${name} PRIVATE ${steer_library} ${ARGN})
    steer_runs_briefly(engine_${name})
endfunction()

# Box2D 3 has another API; box2d.cpp lists what differs.
find_package(box2d 2.4...<3 CONFIG QUIET)
steer_engine(box2d box2d::box2d)

include(${PROJECT_SOURCE_DIR}/cmake/recast.cmake)
steer_engine(detour steer_detour steer_recast)

find_package(TBB 2021 CONFIG QUIET COMPONENTS tbb)
steer_engine(tbb TBB::tbb)

find_package(EnTT CONFIG QUIET)
steer_engine(entt EnTT::EnTT)
