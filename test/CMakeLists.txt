# Unit tests: test/unit/*.cpp, in one program.
# End-to-end tests: each test/<area>/test_*.py is one test, run with `support` importable.
# An area that needs more has a CMakeLists.txt of its own.
find_package(GTest REQUIRED)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(hipshift_unit_tests ${unit_sources})
target_link_libraries(hipshift_unit_tests PRIVATE GTest::gmock GTest::gtest_main
  hipshift_toolchain
  hipshift_tree
)
target_compile_options(hipshift_unit_tests PRIVATE -O0)
add_test(NAME unit COMMAND hipshift_unit_tests --gtest_brief=1)

# hipshift_python_test(NAME ARGUMENT...)
function(hipshift_python_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1500
    ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/test;HIPSHIFT_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "/test_(.*)\\.py" ".\\1" name "${script}")
  cmake_path(GET script PARENT_PATH area)
  cmake_path(GET script FILENAME file)
  hipshift_python_test(${name} -m unittest discover -s "${CMAKE_CURRENT_SOURCE_DIR}/${area}" -p ${file})
endforeach()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
  cmake_path(GET area PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
