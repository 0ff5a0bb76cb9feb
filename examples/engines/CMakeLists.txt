# steer_engine(NAME LIBRARY...) makes engine_NAME from NAME.cpp, unless a library is missing.
# The libraries are imported targets, so their headers count as system headers.
function(steer_engine name)
    foreach(library IN LISTS ARGN)
        if(NOT TARGET ${library})
            message(STATUS "steer: leaving out the ${name} example, which needs ${library}")
            return()
        endif()
    endforeach()
    add_executable(engine_${name} ${name}.cpp)
    set_target_properties(engine_${name} PROPERTIES OUTPUT_NAME ${name} UNITY_BUILD OFF)
    target_link_libraries(engine_${name} PRIVATE steer::steer ${ARGN})
endfunction()

# Box2D 3 has another API.
find_package(box2d 2.4...<3 CONFIG QUIET)
steer_engine(box2d box2d::box2d)

include(${PROJECT_SOURCE_DIR}/cmake/recast.cmake)
steer_engine(detour steer_detour steer_recast)

find_package(TBB 2021 CONFIG QUIET COMPONENTS tbb)
steer_engine(tbb TBB::tbb)

find_package(EnTT CONFIG QUIET)
steer_engine(entt EnTT::EnTT)
