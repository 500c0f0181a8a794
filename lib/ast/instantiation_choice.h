// A dispatch over types and sizes instantiates a kernel hundreds of times, and most of them show a rule nothing new.
// So the parse takes the first few, and then each that has a new combination of types, or a new value.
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
  bool takes(const clang::FunctionDecl& function, const clang::FunctionDecl& pattern);

 private:
  struct Seen {
    unsigned instantiations = 0;
    std::set<std::vector<const void*>> typeLists;              // with those in nested templates
    std::set<std::pair<unsigned, unsigned long long>> values;  // each with its place among the arguments
  };
  class Reading;

  std::map<const clang::FunctionDecl*, Seen> byPattern_;
};

}  // namespace hipshift
