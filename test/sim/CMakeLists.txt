# One test for each folder of test/cases. Those that wait for a feature show as skipped.
file(GLOB programs CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/test/cases/*/case.cu")
foreach(program IN LISTS programs)
  cmake_path(GET program PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  hipshift_python_test(case.${name} "${PROJECT_SOURCE_DIR}/test/run-case" ${name} --spread)
  set_tests_properties(case.${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS case)
endforeach()
