# Offers the host's glm to emscripten, in a folder of its own so that none of the host's other headers come along.
# The preset `play` includes this. If the host has no glm, steer downloads it as usual.
find_path(STEER_HOST_GLM glm/glm.hpp PATHS /usr/include /usr/local/include /opt/homebrew/include
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(STEER_HOST_GLM AND NOT TARGET glm::glm)
    file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/glm)
    file(CREATE_LINK ${STEER_HOST_GLM}/glm ${CMAKE_BINARY_DIR}/glm/glm SYMBOLIC)
    add_library(glm::glm INTERFACE IMPORTED)
    target_include_directories(glm::glm INTERFACE ${CMAKE_BINARY_DIR}/glm)
endif()
