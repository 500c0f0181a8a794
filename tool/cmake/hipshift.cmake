# hipshift inside a CMake build. docs/cmake.md describes the two commands.
include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.25)
  message(FATAL_ERROR "hipshift needs CMake 3.25 or later")
endif()
cmake_policy(VERSION 3.25)

option(HIPSHIFT_SIMULATE "Build HIP code for hipshift's simulator, so that it runs without a GPU" OFF)
find_program(HIPSHIFT_PYTHON python3 REQUIRED DOC "Runs hipshift's build step")
mark_as_advanced(HIPSHIFT_PYTHON)

include("${CMAKE_CURRENT_LIST_DIR}/enable_hip.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/target_settings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/translate_target.cmake")

# Says where the command is, or will be once the target hipshift_build is built. HIPSHIFT_EXECUTABLE overrides it.
function(_hipshift_use_command path)
  if(HIPSHIFT_EXECUTABLE)
    if(NOT EXISTS "${HIPSHIFT_EXECUTABLE}")
      message(FATAL_ERROR "HIPSHIFT_EXECUTABLE is ${HIPSHIFT_EXECUTABLE}, which does not exist")
    endif()
    file(REAL_PATH "${HIPSHIFT_EXECUTABLE}" path)
  endif()
  if(NOT TARGET hipshift::hipshift)
    add_executable(hipshift::hipshift IMPORTED GLOBAL)
    set_target_properties(hipshift::hipshift PROPERTIES IMPORTED_LOCATION "${path}")
  endif()
endfunction()
