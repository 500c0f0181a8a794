// CUresult and cudaError_t are one type in HIP, like several other pairs, so two overloads can become one function.
// Making the second a template keeps both definitions legal. The first then takes all calls, so they must act alike.
#include <fmt/core.h>

#include "ast/toolkit_names.h"
#include "ast/unit.h"
#include "mapping/numbered_names.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

std::string_view translatedWord(const Unit& unit, std::string_view word) {
  const NumberedName* numbered = numberedName(word);
  if (numbered != nullptr && !unit.tree()[unit.roots().front()].numbering.shares(numbered->family)) return word;
  const Entry* entry = unit.mappings().find(word, {});
  return entry != nullptr && entry->hip ? *entry->hip : word;
}

// The words of a text as they are written and, with `unit`, as they will be.
std::string wordsOf(std::string text, const Unit* unit, const clang::FunctionDecl& function) {
  std::string words;
  const SourceFile file({}, std::move(text));
  for (const Token& word : file.tokens()) {
    const auto* parameter = llvm::find_if(function.parameters(), [&](const clang::ParmVarDecl* each) {
      return word.is(std::string_view(each->getName()));
    });
    if (parameter != function.param_end()) {
      words += fmt::format(" ${}", parameter - function.param_begin());
    } else {
      words.append(" ").append(unit != nullptr ? translatedWord(*unit, word.text) : word.text);
    }
  }
  return words;
}

std::string signatureOf(const clang::FunctionDecl& function, const Unit* unit) {
  std::string types;
  for (const clang::ParmVarDecl* parameter : function.parameters())
    types += parameter->getType().getLocalUnqualifiedType().getAsString() + ',';
  return function.getQualifiedNameAsString() + wordsOf(types, unit, function) +
         function.getType()->castAs<clang::FunctionProtoType>()->getMethodQuals().getAsString();
}

std::optional<std::string> translatedBodyOf(const Unit& unit, const clang::FunctionDecl& function) {
  const clang::Stmt* body = function.getBody();
  const auto extent = body != nullptr ? unit.extentOf(body->getSourceRange(), body->getBeginLoc()) : std::nullopt;
  if (!extent) return std::nullopt;
  return wordsOf(function.getReturnType().getAsString() + std::string(unit.textOf(*extent)), &unit, function);
}

// What a function does if all that it does is to put a status into words.
enum class Telling : uint8_t { Names, Prints, Stops, Throws };

std::optional<Telling> tellingOf(const Unit& unit, const clang::FunctionDecl& function) {
  const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>(function.getBody());
  const auto names = [&](std::initializer_list<llvm::StringRef> endings) {
    // By the tokens, which also show what error recovery dropped.
    const auto extent = unit.extentOf(body->getSourceRange(), body->getBeginLoc());
    const SourceFile file({}, extent ? std::string(unit.textOf(*extent)) : "");
    return llvm::any_of(file.tokens(), [&](const Token& word) {
      return word.isIdentifier() &&
             llvm::any_of(endings, [&](llvm::StringRef end) { return word.text.ends_with(end); });
    });
  };
  const auto changesState = [&](const clang::Stmt& part) {
    const auto operation = asBinaryOperation(&part);
    const auto* step = llvm::dyn_cast<clang::UnaryOperator>(&part);
    const clang::Expr* target = step != nullptr && step->isIncrementDecrementOp() ? step->getSubExpr() : nullptr;
    if (operation && clang::BinaryOperator::isAssignmentOp(operation->kind)) target = operation->left;
    const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(namedBy(target));
    return target != nullptr && (variable == nullptr || !variable->isLocalVarDecl());
  };
  if (body == nullptr || anyIn(body, changesState)) return std::nullopt;
  const clang::QualType result = function.getReturnType();
  const bool isText = (result->isPointerType() && result->getPointeeType()->isCharType()) ||
                      llvm::StringRef(result.getAsString()).ends_with("std::string");
  const bool asksForText = names({"GetErrorName", "GetErrorString"});
  if (isText && (asksForText || names({"switch"}))) return Telling::Names;
  // A check, which says nothing of a success.
  if (!asksForText || !result->isVoidType() || llvm::none_of(body->body(), llvm::IsaPred<clang::IfStmt>))
    return std::nullopt;
  if (names({"throw"})) return Telling::Throws;
  return names({"exit", "abort", "assert", "terminate"}) ? Telling::Stops : Telling::Prints;
}

void judge(Unit& unit, const clang::FunctionDecl& earlier, const clang::FunctionDecl& function) {
  const auto body = translatedBodyOf(unit, function);
  if (body && body == translatedBodyOf(unit, earlier)) return;
  const auto telling = tellingOf(unit, function);
  const bool differsInWords = telling && telling == tellingOf(unit, earlier);
  const std::string name = function.getNameAsString();
  unit.report(
      function.getLocation(),
      {"merged-overloads", differsInWords ? Severity::Note : Severity::Error,
       fmt::format("in HIP this {} has the same parameter types as the one on line {}, which takes the calls of "
                   "both and {}",
                   name, unit.sources().getPresumedLineNumber(earlier.getLocation()),
                   differsInWords ? "may word a failure differently" : "does something else"),
       "give them different names", name});
}

bool takesToolkitType(const Unit& unit, const clang::FunctionDecl& function) {
  return llvm::any_of(function.parameters(), [&](const clang::ParmVarDecl* parameter) {
    const clang::QualType type = parameter->getType().getNonReferenceType();
    const auto* alias = (type->isPointerType() ? type->getPointeeType() : type)->getAs<clang::TypedefType>();
    return alias != nullptr && !unit.isUsers(*alias->getDecl()) &&
           llvm::any_of(cudaSpellingsOf(alias->getDecl()->getName()),
                        [&](const std::string& name) { return unit.mappings().has(name); });
  });
}

// By an earlier translation.
bool wasSeparated(const Unit& unit, const clang::FunctionDecl& function) {
  const clang::FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate();
  const auto start = pattern != nullptr ? unit.extentOf(pattern->getBeginLoc()) : std::nullopt;
  return start && unit.textOf({start->file, {start->range.begin, UINT32_MAX}}).starts_with("template <class = void> ");
}

}  // namespace

void separateMergedOverloads(Unit& unit) {
  std::map<std::string, const clang::FunctionDecl*> seen;
  const auto visit = [&](const clang::Decl* declaration, bool isEarlier) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function == nullptr || function->isImplicit() || !function->isThisDeclarationADefinition() ||
        function->isOutOfLine() || !takesToolkitType(unit, *function))
      return;
    const bool isSeparated = wasSeparated(unit, *function);
    if (function->getTemplatedKind() != clang::FunctionDecl::TK_NonTemplate && !isSeparated) return;
    const clang::FunctionDecl& earlier = *seen.try_emplace(signatureOf(*function, &unit), function).first->second;
    if (isEarlier || &earlier == function) return;
    if (!isSeparated) {
      if (signatureOf(earlier, nullptr) == signatureOf(*function, nullptr)) return;
      unit.insertBefore(unit.headOf(*function), "template <class = void> ");
    }
    judge(unit, earlier, *function);
  };
  llvm::DenseSet<clang::DeclarationName> names;
  for (const clang::Decl* declaration : unit.declarations()) {
    const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
    if (function != nullptr && names.insert(function->getDeclName()).second) {
      for (const clang::Decl* namesake : unit.earlier().named(function->getDeclName())) visit(namesake, true);
    }
    visit(declaration, false);
  }
}

}  // namespace hipshift
