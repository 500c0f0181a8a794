# What all of the project's own targets share.
add_library(hipshift_warnings INTERFACE)
target_compile_options(hipshift_warnings INTERFACE -Wall -Wextra -Wno-missing-field-initializers
  $<$<BOOL:${HIPSHIFT_WERROR}>:-Werror>)

add_library(hipshift_settings INTERFACE)
target_include_directories(hipshift_settings INTERFACE "${PROJECT_SOURCE_DIR}/lib")
target_link_libraries(hipshift_settings INTERFACE hipshift_warnings hipshift_llvm hipshift_fmt
  nlohmann_json::nlohmann_json)
target_link_options(hipshift_settings INTERFACE LINKER:--gc-sections LINKER:--as-needed LINKER:--build-id=sha1)
if(HIPSHIFT_SANITIZE)
  target_compile_options(hipshift_settings INTERFACE -fsanitize=${HIPSHIFT_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(hipshift_settings INTERFACE -fsanitize=${HIPSHIFT_SANITIZE})
  target_sources(hipshift_settings INTERFACE
    "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${CMAKE_CURRENT_LIST_DIR}/sanitizer_options.cpp>")
endif()

if(HIPSHIFT_FUZZ)
  target_compile_options(hipshift_settings INTERFACE -fsanitize=fuzzer-no-link)
  target_link_options(hipshift_settings INTERFACE -fsanitize=fuzzer-no-link)
endif()

# The libraries that simulated programs load export only HIP's names. Such a program may hold another LLVM or BLAS, as
# Triton and PyTorch do, or another libstdc++.
add_library(hipshift_exports INTERFACE)
set(exports "${CMAKE_CURRENT_LIST_DIR}/exports.map")
target_link_options(hipshift_exports INTERFACE "LINKER:--version-script=${exports}" LINKER:--no-undefined
  LINKER:--gc-sections LINKER:--as-needed)
set_target_properties(hipshift_exports PROPERTIES INTERFACE_LINK_DEPENDS "${exports}")

# hipshift_library(NAME [DEPENDENCY...]) makes hipshift_NAME from the sources in and below the current folder.
function(hipshift_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(hipshift_${name} STATIC ${sources})
  target_link_libraries(hipshift_${name} PUBLIC hipshift_settings ${ARGN})
endfunction()
