# cmake -DCOMPILER=g++ -P check_isa.cmake: checks the instruction set that steer picks from each platform's
# predefined macros. It only preprocesses, so it needs no compiler for those platforms.

function(read_macros)
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE macros)
    execute_process(
        COMMAND ${COMPILER} -undef ${macros} -w -E -dM -x c++
            ${CMAKE_CURRENT_LIST_DIR}/../include/steer/core/detail/isa.hpp
        OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect isa)
    read_macros(${ARGN})
    if(NOT output MATCHES "#define STEER_ISA ${isa}\n")
        message(SEND_ERROR "expected ${isa} from the macros '${ARGN}'")
    endif()
endfunction()

expect(scalar)
expect(scalar __AVX2__ __SSE2__ STEER_NO_SIMD)
expect(sse2 __SSE2__)
expect(avx2 __AVX2__ __SSE2__)
expect(neon __aarch64__)
expect(wasm __wasm_simd128__)
expect(wasm __wasm_simd128__ __SSE2__)

# MSVC
expect(scalar _M_IX86 _M_IX86_FP=1)
expect(sse2 _M_IX86 _M_IX86_FP=2)
expect(sse2 _M_X64)
expect(avx2 _M_X64 __AVX2__)
expect(neon _M_ARM64)
expect(neon _M_X64 _M_ARM64EC)

function(expect_dispatch wanted)
    read_macros(${ARGN})
    set(found FALSE)
    if(output MATCHES "#define STEER_DISPATCH")
        set(found TRUE)
    endif()
    if(NOT found STREQUAL wanted)
        message(SEND_ERROR "expected dispatch to be ${wanted} from the macros '${ARGN}'")
    endif()
endfunction()

expect_dispatch(TRUE __SSE2__ __GNUC__ __OPTIMIZE__)
expect_dispatch(TRUE _M_X64 _WIN32 _MSC_VER NDEBUG)
expect_dispatch(FALSE __SSE2__ __GNUC__)
expect_dispatch(FALSE __SSE2__ __GNUC__ __OPTIMIZE__ STEER_NO_DISPATCH)
expect_dispatch(FALSE __SSE2__ __GNUC__ __OPTIMIZE__ __AVX2__)
expect_dispatch(FALSE __SSE2__ __GNUC__ __OPTIMIZE__ _WIN32)
