# Headers that come with a Linux C library, a compiler, ROCm or PyTorch, none of which `check` needs installed.
# Shell patterns. Names without a suffix are taken for the C++ library's.

# C
assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h iso646.h limits.h locale.h math.h setjmp.h signal.h
stdalign.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h tgmath.h threads.h
time.h uchar.h wchar.h wctype.h

# POSIX and Linux
alloca.h arpa/* bits/* dirent.h dlfcn.h elf.h endian.h execinfo.h fcntl.h getopt.h glob.h libgen.h linux/* malloc.h
memory.h net/* netdb.h netinet/* poll.h pthread.h pwd.h regex.h sched.h semaphore.h spawn.h strings.h sys/* syslog.h
termios.h unistd.h

# The compiler
*intrin.h arm_*.h cpuid.h cxxabi.h omp.h unwind.h

# ROCm
amd_smi/* ck/* ck_tile/* hip*/* hsa/* miopen/* rccl/* roc*/* thrust/*

# PyTorch and Python
ATen/* Python.h THH/* c10/* caffe2/* pybind11/* torch/*
