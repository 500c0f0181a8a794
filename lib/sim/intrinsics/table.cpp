#include <unordered_map>

#include "sim/intrinsics/intrinsic.h"

namespace hipshift::sim {

const Intrinsic* findIntrinsic(std::string_view name) {
  using Index = std::unordered_map<std::string_view, const Intrinsic*>;
  static const Index& index = *[] {
    auto* all = new Index;
    for (const auto table : {
             crossLaneIntrinsics(),
             integerIntrinsics(),
             floatingIntrinsics(),
             conversionIntrinsics(),
             mfmaIntrinsics(),
             wmmaIntrinsics(),
             serviceIntrinsics(),
         }) {
      for (const Intrinsic& intrinsic : table) all->emplace(intrinsic.name, &intrinsic);
    }
    return all;
  }();
  const auto found = index.find(name);
  return found != index.end() ? found->second : nullptr;
}

}  // namespace hipshift::sim
