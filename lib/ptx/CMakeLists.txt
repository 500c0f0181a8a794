hipshift_library(ptx hipshift_source)
