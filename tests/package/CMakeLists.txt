# Each test builds and runs consumer/ outside the tree; see check_package.cmake.
get_target_property(glm_includes ${glm_target} INTERFACE_INCLUDE_DIRECTORIES)
find_path(STEER_GLM_HEADERS glm/glm.hpp HINTS ${glm_includes} REQUIRED)

# As system headers, steer's would be hidden from its own warnings and from clang-tidy.
get_target_property(system_includes steer INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
if(PROJECT_IS_TOP_LEVEL AND system_includes)
    message(SEND_ERROR "steer's headers must not be system headers in its own build")
endif()

# `way` is how the consumer gets steer, and `glm` which copy of glm it must end up with. Any further arguments go to
# the script.
function(steer_package_test name way glm)
    add_test(NAME package.${way}.${name}
        COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DGLM=${glm} ${ARGN}
            -DSTEER_DIR=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION} -DGLM_HEADERS=${STEER_GLM_HEADERS}
            -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check_package.cmake)
endfunction()

steer_package_test(own_glm fetch_content own -DOWN_GLM_TARGET=glm::glm-header-only)
steer_package_test(fetched_glm fetch_content fetched)
steer_package_test(own_glm add_subdirectory own -DOWN_GLM_TARGET=glm)
steer_package_test(installed_glm add_subdirectory installed)
steer_package_test(own_glm find_package own -DOWN_GLM_TARGET=glm::glm)
steer_package_test(installed_glm find_package installed)

# Each of these builds the library again, so the preset `test` leaves them to .ci/matrix.
if(NOT MSVC)
    steer_package_test(compiled fetch_content fetched -DCOMPILED=ON)
    steer_package_test(compiled_lockstep find_package own -DOWN_GLM_TARGET=glm::glm -DCOMPILED=lockstep)
endif()
