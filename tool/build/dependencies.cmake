# The libraries that hipshift is built on, as the targets hipshift_llvm, hipshift_clang, hipshift_jit and hipshift_fmt.
find_package(LLVM 22.1 CONFIG QUIET HINTS /usr/lib/llvm-22)
if(NOT LLVM_FOUND OR NOT EXISTS "${LLVM_LIBRARY_DIR}/libclangTooling.a")
  message(FATAL_ERROR "Building hipshift needs the static libraries of LLVM 22 and Clang 22. In a checkout, "
    "tool/setup/install installs them on Debian, and tool/build/wheel builds a wheel with conda-forge's on any Linux. "
    "If they are installed, name their prefix in the environment variable CMAKE_PREFIX_PATH.")
endif()
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

add_library(hipshift_fmt INTERFACE)
if(HIPSHIFT_STATIC)
  target_link_libraries(hipshift_fmt INTERFACE fmt::fmt-header-only)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  add_link_options(-static-libstdc++)
  # An old libgcc_s lacks the functions for _Float16. It stays shared, since a process can have only one unwinder.
  string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -lgcc")
else()
  target_link_libraries(hipshift_fmt INTERFACE fmt::fmt)
endif()

# hipshift_archives(TARGET PREFIX NAME...) makes a target of these archives and those in hipshift_archive_files.
# Static archives start four times faster than libclang-cpp. They are named by path because the packaged CMake
# targets pull in the shared LLVM and Z3.
function(hipshift_archives target prefix)
  add_library(${target} INTERFACE)
  list(TRANSFORM ARGN PREPEND "${LLVM_LIBRARY_DIR}/lib${prefix}")
  list(TRANSFORM ARGN APPEND ".a")
  list(APPEND ARGN ${hipshift_archive_files})
  set(${target}_files "${ARGN}" PARENT_SCOPE)
  list(JOIN ARGN "," archives)
  target_link_libraries(${target} INTERFACE "$<LINK_GROUP:RESCAN,${archives}>")
  target_include_directories(${target} SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
endfunction()

find_library(HIPSHIFT_ZLIB z REQUIRED)
find_library(HIPSHIFT_ZSTD zstd REQUIRED)
set(hipshift_archive_files ${HIPSHIFT_ZLIB} ${HIPSHIFT_ZSTD})
hipshift_archives(hipshift_llvm LLVM
  FrontendOpenMP FrontendAtomic FrontendDirective FrontendOffloading FrontendDriver FrontendHLSL WindowsDriver Option
  Plugins ScalarOpts AggressiveInstCombine InstCombine TransformUtils Analysis ProfileData Symbolize DebugInfoDWARF
  DebugInfoDWARFLowLevel DebugInfoGSYM DebugInfoPDB DebugInfoMSF DebugInfoBTF DebugInfoCodeView ObjectYAML Object
  IRReader AsmParser BitReader Core Remarks BitstreamReader MCParser MC TextAPI BinaryFormat TargetParser Support
  Demangle)
target_link_libraries(hipshift_llvm INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

# The other groups repeat LLVM's archives: CMake may put LLVM's own group first, and GNU ld does not look back.
set(hipshift_archive_files ${hipshift_llvm_files})
hipshift_archives(hipshift_clang clang
  Tooling Frontend Driver Options Parse Serialization Sema APINotes AnalysisLifetimeSafety Analysis ASTMatchers Edit AST
  Lex Basic Support)
target_link_libraries(hipshift_clang INTERFACE hipshift_llvm)

# The simulator optimises for AMD GPUs, and generates code for x86-64.
hipshift_archives(hipshift_jit LLVM
  OrcJIT OrcTargetProcess OrcShared JITLink ExecutionEngine RuntimeDyld X86CodeGen X86Desc X86Info AMDGPUCodeGen
  AMDGPUDesc AMDGPUUtils AMDGPUInfo MCDisassembler Passes Coroutines CFGuard MIRParser IRPrinter ipo Instrumentation
  Vectorize SandboxIR Linker HipStdPar GlobalISel SelectionDAG AsmPrinter CodeGen CodeGenTypes Target ObjCARCOpts CGData
  BitWriter)
target_link_libraries(hipshift_jit INTERFACE Threads::Threads ${CMAKE_DL_LIBS})
