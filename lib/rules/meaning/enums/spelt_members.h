// Finds the members of renumbered enumerations among the tokens that the parser was given, for code that the AST lacks.
// It goes by names, and so may take another value for a member. The conversions leave such a value as it is.
#pragma once

#include <llvm/ADT/MapVector.h>

#include "rules/meaning/enums/values.h"

namespace hipshift {

// A member by its name, a variable, a field, an element or a call. The numbers are places among the tokens.
struct SpeltMember {
  size_t first = 0;
  size_t last = 0;
  const RenumberedEnum* type = nullptr;
  bool keepsNumber = false;  // a constant with one number in CUDA and ROCm
  bool isToolkitsCall = false;
  bool isStored = false;      // in memory that may have been zeroed or written as bytes
  bool isSorted = false;      // a map or a set
  bool isMany = false;        // a container, an array or a pointer, as a whole
  bool isOfTemplate = false;  // a variable that an instantiation gives a member
  bool isUnset = false;       // a variable that has been given no value yet
};

class SpeltMembers {
 public:
  SpeltMembers(const Unit& unit, const EnumValues& values, const std::vector<ParsedToken>& tokens);

  [[nodiscard]] const std::vector<SpeltMember>& all() const { return members_; }
  // Whether these tokens hold a member, an enumeration's name or a conversion.
  [[nodiscard]] bool hasAnyIn(size_t first, size_t last) const;
  // These two are null unless the value is surely a member. The first is for the name in a declaration too.
  [[nodiscard]] const RenumberedEnum* endingAt(size_t at) const { return ends_.lookup(at); }
  [[nodiscard]] const RenumberedEnum* startingAt(size_t at) const { return starts_.lookup(at); }
  // The names of the enumerations themselves.
  [[nodiscard]] const llvm::MapVector<size_t, const RenumberedEnum*>& types() const { return types_; }
  [[nodiscard]] llvm::SmallVector<const clang::NamedDecl*> declarationsOf(size_t name) const;
  // The user's functions that a parenthesis after this token may call: `f(`, `f<T>(`, `Class(` or `Class<T> name(`.
  [[nodiscard]] llvm::SmallVector<const clang::FunctionDecl*> calleesAt(size_t last) const;
  // Whether these tokens name something with a type of the toolkit's, whose fields the parse does not know.
  [[nodiscard]] bool isToolkitsObject(size_t first, size_t last) const;

  [[nodiscard]] size_t tokenCount() const { return tokens_.size(); }
  // False past either end.
  template <class... Kinds>
  [[nodiscard]] bool is(size_t at, Kinds... kinds) const {
    return at < tokens_.size() && ((tokens_[at].kind == kinds) || ...);
  }
  [[nodiscard]] llvm::StringRef nameAt(size_t at) const;
  // These two give a place past the end if there is no such bracket. Only the first knows a template's angles.
  [[nodiscard]] size_t partnerOf(size_t bracket) const { return partners_.lookup_or(bracket, tokens_.size()); }
  [[nodiscard]] size_t bracketAround(size_t at) const { return at < tokens_.size() ? enclosing_[at] : at; }
  // Of `a.b[i]->name` or `a::b<c>().name`.
  [[nodiscard]] size_t startOfPostfix(size_t name) const;
  // Whether a bracket after this token is a call's or a subscript's.
  [[nodiscard]] bool endsOperand(size_t at) const;

 private:
  enum class Form : uint8_t { Constant, Value, Elements, Part, Function, ToolkitsFunction, Type };
  struct Meaning {
    const RenumberedEnum* type = nullptr;
    Form form = Form::Value;
    bool keepsNumber = false;
    bool isOfTemplate = false;
    bool isSorted = false;
    bool isPlainLocal = false;      // whose address has not been taken
    bool holdsOnlyMembers = false;  // unlike a map
  };
  struct Local {
    Meaning meaning;
    size_t scopeEnd = 0;
    bool isUnset = false;
  };

  void pairBrackets();
  void pairAngles();
  // The place itself unless it closes them.
  [[nodiscard]] size_t beforeTemplateArguments(size_t close) const;
  [[nodiscard]] Meaning meaningOf(clang::QualType type) const;
  [[nodiscard]] Meaning outerMeaningAt(size_t name) const;
  [[nodiscard]] Meaning drawnFrom(size_t sign) const;
  [[nodiscard]] std::optional<Meaning> declaredAt(size_t name) const;
  [[nodiscard]] bool followsDeclarator(size_t name) const;
  void declare(size_t name, Meaning meaning);
  void read(size_t name);
  void add(size_t name, Meaning meaning, bool isUnset);

  const Unit& unit_;
  const EnumValues& values_;
  const std::vector<ParsedToken>& tokens_;
  llvm::DenseMap<size_t, size_t> partners_;
  std::vector<size_t> enclosing_;
  llvm::DenseMap<clang::DeclarationName, llvm::SmallVector<const clang::NamedDecl*, 1>> declarations_;
  llvm::DenseMap<clang::SourceLocation, const clang::VarDecl*> variables_;
  llvm::DenseMap<const clang::IdentifierInfo*, Meaning> outerMeanings_;
  llvm::DenseMap<const clang::IdentifierInfo*, std::vector<Local>> locals_;
  Meaning lastDeclared_;
  std::vector<SpeltMember> members_;
  llvm::DenseMap<size_t, const RenumberedEnum*> starts_;
  llvm::DenseMap<size_t, const RenumberedEnum*> ends_;
  llvm::DenseSet<size_t> lasts_;
  llvm::MapVector<size_t, const RenumberedEnum*> types_;
};

}  // namespace hipshift
