# Sets `result` to the flags that stop this project's C++ compiler from fusing a multiply and an add.
function(steer_deterministic_flags result)
    # clang-cl ignores clang's own options unless they have this prefix. Generator expressions can tell it
    # from clang only since CMake 3.30.
    set(prefix "")
    if(CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
        set(prefix /clang:)
    endif()
    set(${result}
        "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:${prefix}-ffp-contract=off>"
        "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/fp:precise>"
        PARENT_SCOPE)
endfunction()
