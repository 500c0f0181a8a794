#include "output_target.h"

#include <fmt/core.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "program/suffixes.h"
#include "support/error.h"
#include "support/paths.h"

namespace hipshift {

bool isOneFile(const Request& request) {
  return request.sources.size() == 1 && !llvm::sys::fs::is_directory(request.sources.front());
}

MirrorTarget aimAt(const std::string& output, Request& request) {
  MirrorTarget target{.folder = realPath(output)};
  const bool namesFile = sourceKindOf(output) != SourceKind::None && !llvm::sys::fs::is_directory(output);
  if (target.folder == realPath(request.sources.front()) || (target.folder == request.root && !isOneFile(request))) {
    throw Error(fmt::format("the output {} is the source itself; choose another place, or use --in-place", output));
  }
  if (namesFile && isOneFile(request)) {
    target.singleName = llvm::sys::path::filename(target.folder);
    target.folder = parentOf(target.folder);
  }
  if (!target.singleName.empty() || target.folder == request.root) request.reach = IncludeReach::None;
  request.skippedFolder = target.folder;
  return target;
}

}  // namespace hipshift
