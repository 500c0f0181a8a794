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
add_custom_command(OUTPUT "${binary}/stamp" BYPRODUCTS ${outputs}
  COMMAND "${CMAKE_COMMAND}" -S "${source}" -B "${binary}" -G "${CMAKE_GENERATOR}" --log-level=WARNING
    "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" -DCMAKE_BUILD_TYPE=Release -DHIPSHIFT_TESTS=OFF
    ${HIPSHIFT_BUILD_OPTIONS}
  COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
    "${CMAKE_COMMAND}" --build "${binary}" --parallel ${cores} --target ${targets}
  COMMAND "${CMAKE_COMMAND}" -E touch "${binary}/stamp"
  DEPENDS ${inputs} COMMENT "Building hipshift" USES_TERMINAL VERBATIM)
add_custom_target(hipshift_build DEPENDS "${binary}/stamp")
