// A dispatch over types and sizes instantiates a kernel hundreds of times, and most of them show a rule nothing new.
// So the parse takes the first few, and then each that has a template argument which none before it had.
#pragma once

#include <map>
#include <set>
#include <tuple>

namespace clang {
class FunctionDecl;
class TemplateArgument;
}  // namespace clang

namespace hipshift {

class InstantiationChoice {
 public:
  bool takes(const clang::FunctionDecl& function, const clang::FunctionDecl& pattern);

 private:
  struct Seen {
    unsigned instantiations = 0;
    // Each argument's place, counted through nested templates, with its type or its value.
    std::set<std::tuple<unsigned, const void*, long long>> arguments;
  };
  static void note(const clang::TemplateArgument& argument, unsigned& place, Seen& seen);

  std::map<const clang::FunctionDecl*, Seen> byPattern_;
};

}  // namespace hipshift
