# Read by find_package(steer). glm is never installed with steer, as it would shadow the consumer's.
if(TARGET steer::steer)
    return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/pick_glm.cmake)
steer_pick_glm(steer_glm_target)
if(NOT steer_glm_target)
    include(CMakeFindDependencyMacro)
    find_dependency(glm CONFIG)
    steer_pick_glm(steer_glm_target)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/steer-targets.cmake)
target_link_libraries(steer::steer INTERFACE ${steer_glm_target})
unset(steer_glm_target)

include(${CMAKE_CURRENT_LIST_DIR}/deterministic_flags.cmake)
steer_deterministic_flags(steer_flags)
target_compile_options(steer::deterministic INTERFACE ${steer_flags})
unset(steer_flags)
