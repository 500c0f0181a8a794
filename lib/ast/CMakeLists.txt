hipshift_library(ast hipshift_program)
# Clang's headers are nine tenths of the time that a rule takes to compile.
target_precompile_headers(hipshift_ast PRIVATE unit.h <fmt/core.h>)
