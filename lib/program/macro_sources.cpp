#include "program/macro_sources.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "program/source_tree.h"
#include "program/suffixes.h"
#include "support/compat_headers.h"

namespace hipshift {
namespace {

// Of the language, the compiler, the operating system, MPI or a graphics standard.
bool isSystemHeader(llvm::StringRef path) {
  static constexpr std::array kFolders = {"sys/",   "arpa/",  "net/",  "netinet/", "linux/",  "bits/",   "X11/", "GL/",
                                          "GLES2/", "GLES3/", "GLUT/", "EGL/",     "OpenGL/", "vulkan/", "CL/"};
  static constexpr std::array kNames = {
      "alloca",  "assert",   "complex", "ctype",     "cxxabi",   "dirent", "dlfcn",  "errno",   "execinfo",  "fcntl",
      "fenv",    "float",    "getopt",  "glob",      "inttypes", "libgen", "limits", "locale",  "malloc",    "math",
      "memory",  "netdb",    "omp",     "poll",      "pthread",  "pwd",    "regex",  "sched",   "semaphore", "setjmp",
      "signal",  "stdalign", "stdarg",  "stdatomic", "stdbool",  "stddef", "stdint", "stdio",   "stdlib",    "string",
      "strings", "syslog",   "termios", "time",      "unistd",   "wchar",  "wctype", "windows", "mpi"};
  return !path.contains('.') || path.ends_with("intrin.h") ||
         llvm::any_of(kFolders, [&](const char* folder) { return path.starts_with(folder); }) ||
         (path.consume_back(".h") && llvm::is_contained(kNames, path));
}

bool isPlainHostUnit(const TreeFile& file) {
  return sourceKindOf(file.path) == SourceKind::HostUnit && !file.summary.hasDeviceCode;
}

}  // namespace

MacroSource sourceOf(const MacroGroup& group, const TreeFile& file, const Include& include, const IncludeEdge& edge) {
  const std::optional<Brings> brings = whenHeaderBrings(include.path, group);
  const bool isTranslated = file.summary.origin == Origin::Translated;
  const bool isForAmd = file.isHandWrittenHip || edge.branch.isAmdOnly();
  if (brings && !isForAmd && !(isTranslated && include.isFromTorch())) {
    if (brings == Brings::UnderNvcc) return MacroSource::ToolkitUnderNvcc;
    return brings == Brings::Always ? MacroSource::Toolkit : MacroSource::None;
  }
  if (!brings && isSystemHeader(include.path)) return MacroSource::None;
  if (isForAmd || isTranslated) return MacroSource::Rocm;
  const bool isKnown =
      edge.isOnlyNvidias || (edge.isSystems && edge.library == nullptr) || include.path.starts_with(kCompatFolder);
  return isKnown ? MacroSource::None : MacroSource::Unseen;
}

void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files) {
  const MacroGroup& group = *macroGroupOf("CUDA_VERSION");
  // Anything may come before a header that nothing here includes.
  const auto before = [&](FileId id) { return isUnit(sourceKindOf(tree[id].path)) ? Truth::No : Truth::Yes; };
  const auto by = [&](FileId id, const Include& include, const IncludeEdge& edge) {
    switch (sourceOf(group, tree[id], include, edge)) {
      case MacroSource::Toolkit: return Truth::Yes;
      case MacroSource::ToolkitUnderNvcc: return isPlainHostUnit(tree[id]) ? Truth::No : Truth::Yes;
      case MacroSource::Unseen: return edge.library == nullptr ? Truth::Maybe : Truth::No;
      default: return Truth::No;
    }
  };
  std::vector<MacroScope> scopes = findScopes(tree, {before, by, [](const Branch&) { return Truth::Yes; }});
  for (const auto [file, scope] : llvm::zip(files, scopes)) file.cudaVersion = std::move(scope);
}

}  // namespace hipshift
