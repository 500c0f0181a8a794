hipshift_library(ptx hipshift_edit)
