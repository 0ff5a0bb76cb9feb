include(${CMAKE_CURRENT_LIST_DIR}/pick_glm.cmake)

# Downloads a header-only library as the target name::name. Its own CMake files are not run, so it
# builds nothing, installs nothing and cannot ask for a CMake version that is no longer supported.
function(steer_download name repository commit)
    message(STATUS "steer: ${name} is not installed; fetching ${repository} at ${commit}")
    include(FetchContent)
    FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${commit} SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    # A parent's earlier declaration wins over the one above, and may have made the target.
    if(NOT TARGET ${name}::${name})
        add_library(${name}::${name} INTERFACE IMPORTED GLOBAL)
        target_include_directories(${name}::${name} INTERFACE "${${name}_SOURCE_DIR}")
    endif()
endfunction()

# Sets `result` to a glm target: the parent's, else the installed one, else glm 1.0.3.
function(steer_get_glm result)
    steer_pick_glm(target)
    if(NOT target)
        find_package(glm CONFIG QUIET)
        steer_pick_glm(target)
    endif()
    if(NOT target)
        steer_download(glm https://github.com/g-truc/glm.git 8d1fd52e5ab5590e2c81768ace50c72bae28f2ed)
        steer_pick_glm(target)
    endif()
    set(${result} ${target} PARENT_SCOPE)
endfunction()

# Provides doctest::doctest: the installed one, else doctest 2.5.2.
function(steer_get_doctest)
    find_package(doctest CONFIG QUIET)
    if(NOT TARGET doctest::doctest)
        steer_download(doctest https://github.com/doctest/doctest.git 6804767ee637789db8a5cb281381cae98dc36906)
    endif()
endfunction()
