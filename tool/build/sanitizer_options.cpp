// What the sanitizers must know because LLVM's and Clang's libraries are not instrumented.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the names are the sanitizers'.

// Our copy of LLVM's inline allocator would poison memory that Clang's copy hands out.
// The usual exit status, 1, would pass for "errors remain among the findings".
extern "C" const char* __asan_default_options() { return "allow_user_poisoning=0:exitcode=70"; }

// TSan cannot see the atomic through which a ManagedStatic publishes its object.
extern "C" const char* __tsan_default_suppressions() { return "race:llvm::object_creator\n"; }

// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
