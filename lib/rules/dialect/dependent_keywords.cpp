// nvcc lets `typename` and `template` be left out in templates, and Clang's diagnostics say where.
//
// For some spellings Clang gives only a syntax error, and for others it says nothing until an instantiation that this
// parse may not have reached. There the keyword is added if every member of that name in the unit is a type, or a
// template.
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>

#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

namespace tok = clang::tok;

class DependentKeywords {
 public:
  explicit DependentKeywords(Unit& unit) : unit_(unit), tokens_(unit.log().tokens) {}

  void run() {
    namespace diag = clang::diag;
    llvm::DenseSet<clang::SourceLocation> otherErrors;
    for (const ParseError& error : unit_.log().errors) {
      switch (error.id) {
        case diag::err_typename_missing:
        case diag::err_typename_missing_template:
        case diag::err_template_arg_must_be_type_suggest:
          if (error.inTemplate) add("typename ", error.location);
          break;
        case diag::err_template_kw_missing: addTemplateAfterQualifier(error.location); break;
        case diag::err_missing_dependent_template_keyword:
        case diag::warn_missing_dependent_template_keyword: add("template ", error.location); break;
        default:
          if (error.inTemplate && !error.inInstantiation) otherErrors.insert(error.location);
      }
    }
    for (size_t at = 0; at < tokens_.size() && !otherErrors.empty(); ++at) {
      if (otherErrors.erase(tokens_[at].location)) explainError(at);
    }

    llvm::DenseSet<const clang::FunctionDecl*> instantiated;
    for (const clang::FunctionDecl* function : unit_.log().instantiations) {
      if (!function->isInvalidDecl()) instantiated.insert(function->getTemplateInstantiationPattern());
    }
    for (const Function& function : unit_.functions()) {
      if (!function.declaration->isTemplated() || instantiated.contains(function.declaration)) continue;
      for (const clang::Stmt* statement : function.statements) foresee(*statement);
    }
  }

 private:
  struct Members {
    bool areTypes = true;
    bool areTemplates = true;
  };

  void add(const char* keyword, clang::SourceLocation name) {
    // In `#define CALL(T) T::Load()`, the keyword belongs in the body and not in the argument.
    const bool isTypename = keyword[1] == 'y';
    for (clang::SourceLocation parameter; isTypename && unit_.sources().isMacroArgExpansion(name, &parameter);) {
      const auto argument = unit_.extentOf(name);
      if (argument && isFollowedByScope(*argument)) break;
      name = parameter;
    }
    if (unit_.insertBefore(unit_.extentOf(name), keyword)) return;
    unit_.report(
        name, {"nvcc-extension", Severity::Error,
               std::string("Clang needs the keyword ") + keyword + "in this macro's expansion", "add it to the macro"});
  }

  // This error may stand at the start of `Traits<T>::get<1>`, and come from an instantiation long after its tokens.
  void addTemplateAfterQualifier(clang::SourceLocation start) {
    constexpr uint32_t kLongestName = 1000;
    const auto first = unit_.extentOf(start);
    if (!first) {
      add("template ", start);
      return;
    }
    const uint32_t begin = first->range.begin;
    const SourceFile words({}, std::string(unit_.textOf({first->file, {begin, begin + kLongestName}})));
    const Token* name = words.tokens().data();
    int depth = 0;
    for (const Token* word = name; !word->isEnd() && !word->isOneOf(";", "{"); word = word->next) {
      if (depth == 0 && word->is("::")) name = word->next;
      if (depth == 0 && word != name && word->previous != name && !word->is("::")) break;
      depth += static_cast<int>(word->is("<")) - static_cast<int>(word->is(">")) - (word->is(">>") ? 2 : 0);
      if (word->opensPair()) word = word->partner;
    }
    unit_.insertBefore(Extent{first->file, {begin + name->begin, begin + name->end}}, "template ");
  }

  [[nodiscard]] bool isFollowedByScope(const Extent& name) const {
    const llvm::StringRef rest = unit_.textOf({name.file, {name.range.end, UINT32_MAX}});
    return rest.ltrim().starts_with("::") || rest.ltrim().starts_with("<");
  }

  void noteMember(const clang::Decl& declaration) {
    const auto* member = llvm::dyn_cast<clang::NamedDecl>(&declaration);
    if (member == nullptr || !member->isCXXClassMember() || member->isImplicit() || member->isTemplateParameter() ||
        member->getDescribedTemplate() != nullptr)
      return;
    const clang::FunctionDecl* function = llvm::dyn_cast<clang::FunctionDecl>(member);
    Members& members = members_[member->getIdentifier()];
    members.areTypes &= llvm::isa<clang::TypeDecl, clang::ClassTemplateDecl, clang::TypeAliasTemplateDecl>(member);
    members.areTemplates &= llvm::isa<clang::TemplateDecl, clang::ClassTemplateSpecializationDecl>(member) ||
                            (function != nullptr && function->getPrimaryTemplate() != nullptr);
  }

  Members membersNamed(const clang::IdentifierInfo* name) {
    if (!std::exchange(hasMembers_, true)) {
      for (const clang::Decl* declaration : unit_.declarations()) noteMember(*declaration);
    }
    for (const clang::Decl* declaration : unit_.earlier().named(name)) noteMember(*declaration);
    return name != nullptr && members_.contains(name) ? members_[name] : Members{false, false};
  }

  [[nodiscard]] bool is(size_t at, tok::TokenKind kind) const {
    return at < tokens_.size() && tokens_[at].kind == kind;
  }

  // From the > of `name<...>` to the name; any other token stays.
  [[nodiscard]] size_t skipArguments(size_t at) const {
    int depth = 0;
    for (size_t back = at; back < tokens_.size() && !is(back, tok::semi) && !is(back, tok::l_brace); --back) {
      depth += static_cast<int>(is(back, tok::greater)) + (is(back, tok::greatergreater) ? 2 : 0) -
               static_cast<int>(is(back, tok::less));
      if (depth == 0) return back == at ? at : back - 1;
    }
    return at;
  }

  // The error is at `p` of `T::A* p`, at the parenthesis of `(T::A*)`, at `x` of `(T::A)x`, or after `T::B<1>`.
  void explainError(size_t error) {
    size_t last = error - 1;
    const bool isMember = is(last, tok::coloncolon);
    if (isMember || is(last, tok::r_paren)) --last;
    while (is(last, tok::star) || is(last, tok::amp) || is(last, tok::kw_const) || is(last, tok::kw_restrict)) --last;
    const size_t name = skipArguments(last);
    if (!is(name, tok::identifier) || !is(name - 1, tok::coloncolon) || (isMember && name == last)) return;
    const Members members = membersNamed(tokens_[name].name);
    if (name != last && !members.areTemplates) return;
    if (name != last) add("template ", tokens_[name].location);
    if (!(isMember ? is(error + 1, tok::identifier) : members.areTypes)) return;
    size_t first = name;
    while (is(first - 1, tok::coloncolon) && is(skipArguments(first - 2), tok::identifier))
      first = skipArguments(first - 2);
    if (first != name && !is(first - 1, tok::kw_typename) && !is(first - 1, tok::kw_template))
      add("typename ", tokens_[first].location);
  }

  static std::optional<clang::DeclarationNameInfo> dependentName(const clang::Expr* expression) {
    if (const auto* name = llvm::dyn_cast<clang::DependentScopeDeclRefExpr>(expression);
        name != nullptr && !name->hasTemplateKeyword())
      return name->getNameInfo();
    const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(expression);
    if (member == nullptr || member->hasTemplateKeyword()) return std::nullopt;
    return member->getMemberNameInfo();
  }

  // `T::Load(s)` and `t.get<1>(2)` parse, as a call and as comparisons.
  void foresee(const clang::Stmt& statement) {
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) {
      const auto* member = llvm::dyn_cast<clang::CXXDependentScopeMemberExpr>(call->getCallee());
      const auto name = dependentName(call->getCallee());
      if (name && (member == nullptr || member->isImplicitAccess()) &&
          membersNamed(name->getName().getAsIdentifierInfo()).areTypes)
        add("typename ", call->getBeginLoc());
    }
    const auto greater = asBinaryOperation(&statement);
    if (!greater || greater->kind != clang::BO_GT || !llvm::isa<clang::ParenExpr>(greater->right)) return;
    const auto less = asBinaryOperation(greater->left);
    const auto name = less && less->kind == clang::BO_LT ? dependentName(less->left) : std::nullopt;
    if (name && membersNamed(name->getName().getAsIdentifierInfo()).areTemplates) add("template ", name->getLoc());
  }

  Unit& unit_;
  const std::vector<ParsedToken>& tokens_;
  llvm::DenseMap<const clang::IdentifierInfo*, Members> members_;
  bool hasMembers_ = false;
};

}  // namespace

void addDependentKeywords(Unit& unit) { DependentKeywords(unit).run(); }

}  // namespace hipshift
