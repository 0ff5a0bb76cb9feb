# Writes HEADER from the conditions in the object file PROBE; see compiled.cmake. A file that was built for several
# architectures holds one for each.
cmake_minimum_required(VERSION 3.21...4.0)

file(STRINGS ${PROBE} conditions REGEX "STEER_SETTINGS ")
if(NOT conditions)
    message(FATAL_ERROR "steer: found no settings in ${PROBE}; link steer::steer in place of steer::compiled")
endif()
list(TRANSFORM conditions REPLACE "^.*STEER_SETTINGS (.*)$" "(\\1)")
list(JOIN conditions " || " condition)
file(WRITE ${HEADER} "#pragma once\n\n#if ${condition}\n#define STEER_COMPILED\n#endif\n")
