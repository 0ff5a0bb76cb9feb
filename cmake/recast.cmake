# Sets up steer_recast, which bakes meshes, and steer_detour, which is Detour with DetourCrowd, if they are found.

# Recast 1.6 installs a CMake package.
if(NOT TARGET RecastNavigation::Recast)
    find_package(recastnavigation CONFIG QUIET)
endif()

# steer_find_recast(TARGET PART...) makes TARGET from those parts of Recast, unless one is missing.
function(steer_find_recast target)
    if(TARGET ${target})
        return()
    endif()
    set(includes "")
    set(libraries "")
    foreach(part IN LISTS ARGN)
        if(TARGET RecastNavigation::${part})
            list(APPEND libraries RecastNavigation::${part})
            continue()
        endif()
        # Older versions, such as Debian 12's, have only headers and libraries.
        find_path(STEER_RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation)
        find_library(STEER_${part}_LIBRARY ${part})
        if(NOT STEER_RECAST_INCLUDE OR NOT STEER_${part}_LIBRARY)
            return()
        endif()
        set(includes ${STEER_RECAST_INCLUDE})
        list(APPEND libraries ${STEER_${part}_LIBRARY})
    endforeach()
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${includes})
    target_link_libraries(${target} INTERFACE ${libraries})
endfunction()

steer_find_recast(steer_recast Recast)
steer_find_recast(steer_detour DetourCrowd Detour)
