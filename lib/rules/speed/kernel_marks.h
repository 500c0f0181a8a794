// The blocks of a unit's kernels with products. A kernel that other units share gets a mark, by which this one has a
// copy for its own blocks; see <hipshift/tensor/tuned_kernels.h>.
#pragma once

#include <functional>

#include "rules/meaning/waits/kernels.h"

namespace hipshift {

class KernelMarks {
 public:
  KernelMarks(Unit& unit, const std::vector<Kernel>& kernels, std::function<bool(const Kernel&)> multiplies)
      : unit_(unit), root_(unit.roots().front()), kernels_(kernels), multiplies_(std::move(multiplies)) {}

  // Whether each is launched only with multiples of 64 threads, once it has its mark.
  bool haveWholeBlocks();
  void write();

 private:
  // The kernels that one `__global__` in the text stands for.
  struct Mark {
    std::optional<Extent> place;
    std::vector<const Kernel*> kernels;
    unsigned mostThreads = 0;
  };

  bool canMark(const Kernel& kernel, Mark& mark);
  bool mayDependOnFlags(FileId file, const clang::FunctionDecl& kernel);

  Unit& unit_;
  const FileId root_;
  const std::vector<Kernel>& kernels_;
  std::function<bool(const Kernel&)> multiplies_;
  std::map<std::string, Mark> marks_;
  std::map<FileId, bool> usesOpenNumber_;
};

}  // namespace hipshift
