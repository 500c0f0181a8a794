hipshift_library(toolchain)
