hipshift_library(ast hipshift_program)
target_compile_definitions(hipshift_ast PRIVATE
  HIPSHIFT_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
