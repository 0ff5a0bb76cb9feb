# cmake -DCOMPILER=g++ -P check_float_mode.cmake: checks what steer makes of each compiler's predefined macros for
# floating-point math. It only preprocesses, so it needs no MSVC.

# `wanted` is "plain mode", "fast mode" or a part of the error.
function(expect wanted)
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE macros)
    execute_process(
        COMMAND ${COMPILER} -undef -U__FINITE_MATH_ONLY__ ${macros} -w -E -dM -x c++
            ${CMAKE_CURRENT_LIST_DIR}/../include/steer/core/detail/float_mode.hpp
        OUTPUT_VARIABLE output ERROR_VARIABLE found RESULT_VARIABLE failed)
    if(NOT failed AND output MATCHES "#define STEER_FAST_MATH")
        set(found "fast mode")
    elseif(NOT failed)
        set(found "plain mode")
    endif()
    if(NOT found MATCHES "${wanted}")
        message(SEND_ERROR "expected '${wanted}' from the macros '${ARGN}', but got: ${found}")
    endif()
endfunction()

expect("plain mode" __FINITE_MATH_ONLY__=0)
expect("fast mode" __FINITE_MATH_ONLY__=1)
expect("plain mode" _MSC_VER=1929 _M_FP_PRECISE)
expect("fast mode" _MSC_VER=1930 _M_FP_FAST)

expect("plain mode" STEER_DETERMINISTIC _MSC_VER=1930 _M_FP_PRECISE)
expect("plain mode" STEER_DETERMINISTIC _MSC_VER=1929 __clang__)
expect("needs Visual Studio 2022" STEER_DETERMINISTIC _MSC_VER=1929 _M_FP_PRECISE)
expect("does not work with" STEER_DETERMINISTIC _MSC_VER=1930 _M_FP_PRECISE _M_FP_CONTRACT)
expect("does not work with" STEER_DETERMINISTIC _MSC_VER=1930 _M_FP_FAST)
