# Sets `result` to the glm target that the project already has, or to nothing.
# The header-only one comes first because glm::glm is a compiled library from glm 1.0 on.
function(steer_pick_glm result)
    foreach(target glm::glm-header-only glm::glm glm)
        if(TARGET ${target})
            set(${result} ${target} PARENT_SCOPE)
            return()
        endif()
    endforeach()
    set(${result} "" PARENT_SCOPE)
endfunction()
