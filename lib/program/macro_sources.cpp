#include "program/macro_sources.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "program/source_tree.h"
#include "program/suffixes.h"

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

bool isWrittenByTranslation(const TreeFile& file, const Include& include, const IncludeEdge& edge) {
  static constexpr std::array kFolders = {"hip",       "hipcub",    "hipfft", "hiprand", "hipshift",
                                          "hipsolver", "hipsparse", "miopen", "rccl",    "rocrand"};
  const auto [folder, rest] = llvm::StringRef(include.path).split('/');
  return !edge.file && !file.isHandWrittenHip && (file.reached & edge.branch).in(Build::Nvidia) != Truth::No &&
         !rest.empty() && llvm::is_contained(kFolders, folder);
}

MacroSource sourceOf(const MacroGroup& group, const TreeFile& file, const Include& include, const IncludeEdge& edge) {
  const std::optional<Brings> brings = whenHeaderBrings(include.path, group);
  if (!brings && isSystemHeader(include.path)) return MacroSource::None;
  if (file.isHandWrittenHip || edge.branch.isAmdOnly()) return MacroSource::Port;
  const bool isTranslated = file.summary.origin == Origin::Translated;
  if (isWrittenByTranslation(file, include, edge) || (isTranslated && (!brings || include.isFromTorch())))
    return MacroSource::Output;
  if (brings == Brings::UnderNvcc) return MacroSource::ToolkitUnderNvcc;
  if (brings) return brings == Brings::Always ? MacroSource::Toolkit : MacroSource::None;
  return edge.isOnlyNvidias || (edge.isSystems && edge.library == nullptr) ? MacroSource::None : MacroSource::Unseen;
}

void findCudaVersion(const SourceTree& tree, std::vector<TreeFile>& files) {
  const MacroGroup& group = *macroGroupOf("CUDA_VERSION");
  // Anything may come before a header that nothing here includes.
  const auto before = [&](FileId id) { return isUnit(sourceKindOf(tree[id].path)) ? Truth::No : Truth::Yes; };
  const auto by = [&](FileId id, const Include& include, const IncludeEdge& edge) {
    const MacroSource source = sourceOf(group, tree[id], include, edge);
    const bool isUnderNvcc = source == MacroSource::ToolkitUnderNvcc && !isPlainHostUnit(tree[id]);
    return source == MacroSource::Toolkit || isUnderNvcc ? Truth::Yes : Truth::No;
  };
  std::vector<MacroScope> scopes = findScopes(tree, {before, by, [](const Branch&) { return Truth::Yes; }});
  for (const auto [file, scope] : llvm::zip(files, scopes)) file.cudaVersion = std::move(scope);
}

}  // namespace hipshift
