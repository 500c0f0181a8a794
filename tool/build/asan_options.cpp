// Clang is not instrumented, so our copy of LLVM's inline allocator would poison memory that its copy hands out.
// ASan's usual exit status, 1, would pass for "errors remain among the findings".
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the name is ASan's.
extern "C" const char* __asan_default_options() { return "allow_user_poisoning=0:exitcode=70"; }
