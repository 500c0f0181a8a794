# hipshift under add_subdirectory or FetchContent. The command is a tool for the build machine, so it gets a build of
# its own: the parent's compilers, flags, packages and tests neither reach it nor are touched by it.
set(HIPSHIFT_EXECUTABLE "" CACHE FILEPATH "An existing hipshift command to use instead of building one")
set(HIPSHIFT_BUILD_OPTIONS "" CACHE STRING "Arguments for configuring hipshift's own build")
include("${CMAKE_CURRENT_LIST_DIR}/hipshift.cmake")

set(source "${CMAKE_CURRENT_SOURCE_DIR}")
set(binary "${CMAKE_CURRENT_BINARY_DIR}/tool")
_hipshift_use_command("${binary}/bin/hipshift")
if(HIPSHIFT_EXECUTABLE)
  return()
endif()

set(targets hipshift)
set(outputs "${binary}/bin/hipshift")
if(HIPSHIFT_SIMULATE)
  list(APPEND targets hipshift-sim-cxx)
  list(APPEND outputs "${binary}/bin/hipshift-sim-cxx" "${binary}/lib/hipshift/libhipshift_sim.so")
endif()
file(GLOB_RECURSE inputs "${source}/lib/*" "${source}/mappings/*" "${source}/tool/cli/*" "${source}/tool/sim/*")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(configure "${CMAKE_COMMAND}" -S "${source}" -B "${binary}" -G "${CMAKE_GENERATOR}" --log-level=WARNING
  "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" -DCMAKE_BUILD_TYPE=Release -DHIPSHIFT_TESTS=OFF ${HIPSHIFT_BUILD_OPTIONS})
set(build "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS "${CMAKE_COMMAND}" --build "${binary}" --parallel ${cores})
add_custom_command(OUTPUT "${binary}/stamp" BYPRODUCTS ${outputs}
  COMMAND ${configure}
  COMMAND ${build} --target ${targets}
  COMMAND "${CMAKE_COMMAND}" -E touch "${binary}/stamp"
  DEPENDS ${inputs} COMMENT "Building hipshift" USES_TERMINAL VERBATIM)
add_custom_target(hipshift_build DEPENDS "${binary}/stamp")

# For a project whose settings must be read before its build is generated.
set_target_properties(hipshift_build PROPERTIES _hipshift_configure "${configure}" _hipshift_build "${build}")
function(_hipshift_build_now)
  get_target_property(command hipshift::hipshift IMPORTED_LOCATION)
  get_target_property(configure hipshift_build _hipshift_configure)
  get_target_property(build hipshift_build _hipshift_build)
  if(NOT EXISTS "${command}")
    message(STATUS "Building hipshift")
    execute_process(COMMAND ${configure} COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${build} --target hipshift COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()
