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

# Imported targets belong to one folder of the project, but the library is shared by all.
if(CMAKE_CXX_COMPILER_LOADED)
    if(NOT TARGET steer_compiled)
        include(${CMAKE_CURRENT_LIST_DIR}/compiled.cmake)
        steer_add_compiled(${CMAKE_CURRENT_LIST_DIR}/src)
    endif()
    # Unlike an alias, this lets a game export a library of its own that links it.
    add_library(steer::compiled INTERFACE IMPORTED)
    target_link_libraries(steer::compiled INTERFACE steer_compiled)
endif()
