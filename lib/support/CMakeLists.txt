hipshift_library(support)

file(GLOB_RECURSE mappings CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/mappings/*.json")
file(GLOB_RECURSE resources CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/lib/compat/*.h" "${PROJECT_SOURCE_DIR}/lib/*.resource" "${PROJECT_SOURCE_DIR}/mappings/cuda/*.json")
list(APPEND resources "${PROJECT_SOURCE_DIR}/docs/findings.md" "${PROJECT_SOURCE_DIR}/tool/cli/help.resource"
  "${PROJECT_SOURCE_DIR}/lib/compat/hipshift/flags")
set(embed "${PROJECT_SOURCE_DIR}/tool/build/embed_resources.py")
add_custom_command(OUTPUT embedded_resources.cpp
  COMMAND Python3::Interpreter -B "${embed}" "${PROJECT_SOURCE_DIR}" embedded_resources.cpp ${resources}
  DEPENDS "${embed}" "${PROJECT_SOURCE_DIR}/tool/build/numbered_headers.py" ${mappings} ${resources}
  COMMENT "Embedding mappings and compat headers" VERBATIM)
target_sources(hipshift_support PRIVATE embedded_resources.cpp)
