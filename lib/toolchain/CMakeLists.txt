hipshift_library(toolchain)
target_compile_definitions(hipshift_toolchain PRIVATE HIPSHIFT_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
