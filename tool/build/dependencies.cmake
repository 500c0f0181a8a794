# The libraries that hipshift is built on, as the targets hipshift_llvm and hipshift_clang.
find_package(LLVM 22.1 CONFIG REQUIRED HINTS /usr/lib/llvm-22)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Static archives start four times faster than libclang-cpp. They are named by path because the packaged CMake
# targets pull in the shared LLVM and Z3.
function(hipshift_archives target prefix)
  add_library(${target} INTERFACE)
  list(TRANSFORM ARGN PREPEND "${LLVM_LIBRARY_DIR}/lib${prefix}")
  list(TRANSFORM ARGN APPEND ".a")
  # Clang's group repeats LLVM's archives: CMake may put LLVM's own group first, and GNU ld does not look back.
  list(PREPEND hipshift_archive_files ${ARGN})
  set(hipshift_archive_files "${hipshift_archive_files}" PARENT_SCOPE)
  list(JOIN hipshift_archive_files "," archives)
  target_link_libraries(${target} INTERFACE "$<LINK_GROUP:RESCAN,${archives}>")
  target_include_directories(${target} SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
endfunction()

find_package(ZLIB REQUIRED)
find_library(HIPSHIFT_ZSTD zstd REQUIRED)
set(hipshift_archive_files ${ZLIB_LIBRARIES} ${HIPSHIFT_ZSTD})
hipshift_archives(hipshift_llvm LLVM
  FrontendOpenMP FrontendAtomic FrontendDirective FrontendOffloading FrontendDriver FrontendHLSL WindowsDriver Option
  Plugins ScalarOpts AggressiveInstCombine InstCombine TransformUtils Analysis ProfileData Symbolize DebugInfoDWARF
  DebugInfoDWARFLowLevel DebugInfoGSYM DebugInfoPDB DebugInfoMSF DebugInfoBTF DebugInfoCodeView ObjectYAML Object
  IRReader AsmParser BitReader Core Remarks BitstreamReader MCParser MC TextAPI BinaryFormat TargetParser Support
  Demangle)
target_link_libraries(hipshift_llvm INTERFACE Threads::Threads ${CMAKE_DL_LIBS})

hipshift_archives(hipshift_clang clang
  Tooling Frontend Driver Options Parse Serialization Sema APINotes AnalysisLifetimeSafety Analysis ASTMatchers Edit AST
  Lex Basic Support)
target_link_libraries(hipshift_clang INTERFACE hipshift_llvm)
