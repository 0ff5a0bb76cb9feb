# cmake -DCOMPILER=g++ -P check_isa.cmake: checks the instruction set that steer picks from each platform's
# predefined macros. It only preprocesses, so it needs no compiler for those platforms.

function(expect isa)
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE macros)
    execute_process(
        COMMAND ${COMPILER} -undef ${macros} -w -E -dM -x c++
            ${CMAKE_CURRENT_LIST_DIR}/../include/steer/core/detail/isa.hpp
        OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    if(NOT output MATCHES "#define STEER_ISA ${isa}\n")
        message(SEND_ERROR "expected ${isa} from the macros '${ARGN}'")
    endif()
endfunction()

expect(scalar)
expect(scalar __AVX2__ __SSE2__ STEER_NO_SIMD)
expect(sse2 __SSE2__)
expect(avx2 __AVX2__ __SSE2__)
expect(neon __aarch64__)

# MSVC
expect(scalar _M_IX86 _M_IX86_FP=1)
expect(sse2 _M_IX86 _M_IX86_FP=2)
expect(sse2 _M_X64)
expect(avx2 _M_X64 __AVX2__)
expect(neon _M_ARM64)
expect(neon _M_X64 _M_ARM64EC)
