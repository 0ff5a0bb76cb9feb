# Sets up steer_detour if Detour and DetourCrowd are found. Debian's package has no CMake config.
find_path(STEER_DETOUR_INCLUDE DetourCrowd.h PATH_SUFFIXES recastnavigation)
find_library(STEER_DETOUR Detour)
find_library(STEER_DETOUR_CROWD DetourCrowd)
if(STEER_DETOUR_INCLUDE AND STEER_DETOUR AND STEER_DETOUR_CROWD AND NOT TARGET steer_detour)
    add_library(steer_detour INTERFACE IMPORTED GLOBAL)
    target_include_directories(steer_detour INTERFACE ${STEER_DETOUR_INCLUDE})
    target_link_libraries(steer_detour INTERFACE ${STEER_DETOUR_CROWD} ${STEER_DETOUR})
endif()

# Sets up steer_recast if Recast, which bakes meshes, is found.
find_path(STEER_RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation)
find_library(STEER_RECAST Recast)
if(STEER_RECAST_INCLUDE AND STEER_RECAST AND NOT TARGET steer_recast)
    add_library(steer_recast INTERFACE IMPORTED GLOBAL)
    target_include_directories(steer_recast INTERFACE ${STEER_RECAST_INCLUDE})
    target_link_libraries(steer_recast INTERFACE ${STEER_RECAST})
endif()
