// A dispatch over types and sizes instantiates a kernel hundreds of times, and most of them show a rule nothing new.
// So the parse takes the first few, and then each that has a new combination of types, or a new value.
//
// One instantiation of a kernel that is built on a template library can take seconds. Of those it takes no repeats, and
// once the AST is very large, no more for a new value either. Cost is counted in bytes, which no busy machine changes.
#pragma once

#include <map>
#include <set>
#include <vector>

namespace clang {
class FunctionDecl;
}  // namespace clang

namespace hipshift {

class InstantiationChoice {
 public:
  bool takes(const clang::FunctionDecl& function, const clang::FunctionDecl& pattern, size_t bytesOfAst);
  // Whether that was large.
  bool noteCost(const clang::FunctionDecl& pattern, size_t bytes);

 private:
  struct Seen {
    unsigned instantiations = 0;
    bool isLarge = false;
    std::set<std::vector<const void*>> typeLists;              // with those in nested templates
    std::set<std::pair<unsigned, unsigned long long>> values;  // each with its place among the arguments
  };
  class Reading;

  std::map<const clang::FunctionDecl*, Seen> byPattern_;
};

}  // namespace hipshift
