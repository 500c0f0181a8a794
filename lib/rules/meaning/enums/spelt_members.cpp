#include "rules/meaning/enums/spelt_members.h"

#include "ast/toolkit_names.h"

namespace hipshift {

namespace tok = clang::tok;

SpeltMembers::SpeltMembers(const Unit& unit, const EnumValues& values, const std::vector<ParsedToken>& tokens)
    : unit_(unit), values_(values), tokens_(tokens) {
  for (const auto* named : llvm::map_range(unit.declarations(), llvm::DynCastTo<clang::NamedDecl>)) {
    if (named == nullptr) continue;
    declarations_[named->getDeclName()].push_back(named);
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(named);
    if (variable == nullptr || !variable->isLocalVarDeclOrParm()) continue;
    // Of a template and its instantiations, one that has a member there.
    const clang::VarDecl*& known = variables_[named->getLocation()];
    if (known == nullptr || renumberedEnumOf(unit, variable->getType()) != nullptr) known = variable;
  }
  // Some are of an earlier part of the unit.
  for (const clang::FunctionDecl* function : values.boundTemplates()) {
    for (const clang::ParmVarDecl* parameter : function->parameters())
      variables_.try_emplace(parameter->getLocation(), parameter);
  }
  pairBrackets();
  pairAngles();
  for (size_t at = 0; at < tokens_.size(); ++at) {
    if (tokens_[at].name != nullptr) read(at);
    if (is(at, tok::semi)) lastDeclared_ = {};
  }
}

void SpeltMembers::pairBrackets() {
  std::vector<size_t> open{tokens_.size()};
  for (size_t at = 0; at < tokens_.size(); ++at) {
    if (is(at, tok::r_paren, tok::r_square, tok::r_brace) && open.size() > 1) {
      partners_[at] = open.back();
      partners_[open.back()] = at;
      open.pop_back();
    }
    enclosing_.push_back(open.back());
    if (is(at, tok::l_paren, tok::l_square, tok::l_brace)) open.push_back(at);
  }
}

// Those of a template, as far as tokens show: `a < b` ends at the first thing that no type has.
void SpeltMembers::pairAngles() {
  std::vector<size_t> open;
  for (size_t at = 0; at < tokens_.size(); ++at) {
    const bool breaksOff = is(at, tok::semi, tok::question, tok::ampamp, tok::pipepipe, tok::equal);
    // Those in brackets that have closed come after the bracket that is open now.
    while (!open.empty() &&
           (enclosing_[open.back()] == enclosing_[at] ? breaksOff : partnerOf(enclosing_[open.back()]) <= at))
      open.pop_back();
    if (is(at, tok::less) && is(at - 1, tok::identifier, tok::kw_static_cast)) open.push_back(at);
    if (!is(at, tok::greater, tok::greatergreater) || is(at + 1, tok::numeric_constant)) continue;
    for (int count = is(at, tok::greater) ? 1 : 2;
         count > 0 && !open.empty() && enclosing_[open.back()] == enclosing_[at]; --count) {
      partners_[at] = open.back();
      partners_[open.back()] = at;
      open.pop_back();
    }
  }
}

llvm::StringRef SpeltMembers::nameAt(size_t at) const {
  return is(at, tok::identifier) ? tokens_[at].name->getName() : "";
}

bool SpeltMembers::endsOperand(size_t at) const {
  if (is(at, tok::r_paren))
    return !is(partnerOf(at) - 1, tok::kw_if, tok::kw_for, tok::kw_while) &&
           !is(partnerOf(at) + 1, tok::kw_int, tok::kw_unsigned, tok::kw_long);
  return is(at, tok::identifier, tok::kw_this, tok::r_square, tok::numeric_constant);
}

llvm::SmallVector<const clang::NamedDecl*> SpeltMembers::declarationsOf(size_t name) const {
  if (!is(name, tok::identifier)) return {};
  llvm::SmallVector<const clang::NamedDecl*> found(unit_.earlier().named(tokens_[name].name));
  llvm::append_range(found, declarations_.lookup(tokens_[name].name));
  return found;
}

bool SpeltMembers::isToolkitsObject(size_t first, size_t last) const {
  const auto hasToolkitsType = [&](const clang::NamedDecl* declaration) {
    const auto* value = llvm::dyn_cast<clang::ValueDecl>(declaration);
    if (value == nullptr) return false;
    clang::QualType type = value->getType().getNonReferenceType();
    if (type->isPointerType() || type->isArrayType()) type = clang::QualType(type->getPointeeOrArrayElementType(), 0);
    const auto* alias = type->getAs<clang::TypedefType>();
    while (alias != nullptr && unit_.isUsers(*alias->getDecl())) alias = alias->desugar()->getAs<clang::TypedefType>();
    return alias != nullptr && llvm::any_of(cudaSpellingsOf(alias->getDecl()->getName()),
                                            [&](const std::string& name) { return unit_.mappings().has(name); });
  };
  for (size_t at = first; at <= last && at < tokens_.size(); ++at) {
    if (bracketAround(at) == bracketAround(first) && llvm::any_of(declarationsOf(at), hasToolkitsType)) return true;
  }
  return false;
}

size_t SpeltMembers::beforeTemplateArguments(size_t close) const {
  return is(close, tok::greater, tok::greatergreater) && partnerOf(close) < close ? partnerOf(close) - 1 : close;
}

llvm::SmallVector<const clang::FunctionDecl*> SpeltMembers::calleesAt(size_t last) const {
  const bool isVariable = is(last, tok::identifier) && is(last - 1, tok::identifier, tok::greater, tok::greatergreater);
  llvm::SmallVector<const clang::FunctionDecl*> callees;
  for (const clang::NamedDecl* declaration : declarationsOf(beforeTemplateArguments(isVariable ? last - 1 : last))) {
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration)) callees.push_back(function);
    if (const auto* type = llvm::dyn_cast<clang::CXXRecordDecl>(declaration))
      llvm::append_range(callees, type->ctors());
  }
  return callees;
}

SpeltMembers::Meaning SpeltMembers::meaningOf(clang::QualType type) const {
  if (const RenumberedEnum* member = renumberedEnumOf(unit_, type)) return {member};
  type = type.getNonReferenceType();
  if (type->isFunctionPointerType()) type = type->getPointeeType();
  if (const auto* function = type->getAs<clang::FunctionType>())
    return {renumberedEnumOf(unit_, function->getReturnType()), Form::Function};
  if (type->isArrayType() || type->isPointerType()) {
    const Meaning element = meaningOf(elementOf(type));
    return {.type = element.type,
            .form = Form::Elements,
            .holdsOnlyMembers = element.form == Form::Value || element.holdsOnlyMembers};
  }
  if (const auto* container = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsRecordDecl())) {
    for (const clang::TemplateArgument& argument : container->getTemplateArgs().asArray()) {
      const RenumberedEnum* held =
          argument.getKind() == clang::TemplateArgument::Type ? renumberedEnumOf(unit_, argument.getAsType()) : nullptr;
      if (held != nullptr)
        return {.type = held, .form = Form::Elements, .isSorted = sortedKeyOf(*container) == argument.getAsType()};
    }
  }
  return {};
}

SpeltMembers::Meaning SpeltMembers::outerMeaningAt(size_t name) const {
  for (const clang::NamedDecl* declaration : declarationsOf(name)) {
    Meaning meaning;
    if (const auto* alias = llvm::dyn_cast<clang::TypedefNameDecl>(declaration))
      meaning = {renumberedEnumOf(unit_, alias->getUnderlyingType()), Form::Type};
    if (const auto* value = llvm::dyn_cast<clang::DeclaratorDecl>(declaration);
        value != nullptr && !value->getDeclContext()->isFunctionOrMethod() && !llvm::isa<clang::ParmVarDecl>(value))
      meaning = meaningOf(value->getType());
    // The user may declare the toolkit's names anew.
    if (meaning.type != nullptr || llvm::isa<clang::EnumConstantDecl, clang::TypeDecl>(declaration)) return meaning;
  }
  if (const RenumberedEnum* type = renumberedEnum(nameAt(name))) return {type, Form::Type};
  for (const std::string& spelling : cudaSpellingsOf(nameAt(name))) {
    if (const auto [type, number] = renumberedMember(spelling); type != nullptr)
      return {type, Form::Constant, type->kept.contains(number)};
    if (const RenumberedEnum* type = renumberedResult(spelling)) return {type, Form::ToolkitsFunction};
  }
  return {};
}

// As `b` does in `T a, b;`.
bool SpeltMembers::followsDeclarator(size_t name) const {
  if (!is(name - 1, tok::comma) || !is(name + 1, tok::comma, tok::equal, tok::semi)) return false;
  size_t at = name;
  for (; at < tokens_.size() && !is(at, tok::semi, tok::r_paren, tok::r_square, tok::r_brace, tok::greater); ++at) {
    if (is(at, tok::l_paren, tok::l_square, tok::l_brace)) at = partnerOf(at);
  }
  return is(at, tok::semi);
}

// Of a variable that goes through a container of members or a list of them, or is given a part of one.
SpeltMembers::Meaning SpeltMembers::drawnFrom(size_t sign) const {
  size_t source = is(sign + 1, tok::l_brace, tok::star) ? sign + 2 : sign + 1;
  for (; is(source, tok::identifier, tok::kw_this); source += 2) {
    const auto local = locals_.find(tokens_[source].name);
    const bool isLocal = local != locals_.end() && !local->second.empty() && local->second.back().scopeEnd > source;
    const Meaning meaning = isLocal                       ? local->second.back().meaning
                            : is(source, tok::identifier) ? outerMeaningAt(source)
                                                          : Meaning{};
    if (meaning.type != nullptr && (meaning.form == Form::Elements || is(sign, tok::colon)))
      return {meaning.type, Form::Part};
    if (!is(source + 1, tok::period, tok::arrow)) break;
  }
  return {};
}

// Nothing unless the name is declared here.
std::optional<SpeltMembers::Meaning> SpeltMembers::declaredAt(size_t name) const {
  const clang::VarDecl* variable = variables_.lookup(tokens_[name].location);
  if (variable != nullptr && !variable->isInvalidDecl()) {
    const RenumberedEnum* given = values_.ofName(*variable);
    Meaning meaning = given != nullptr ? Meaning{given} : meaningOf(variable->getType());
    const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(variable->getDeclContext());
    meaning.isOfTemplate = owner != nullptr && (owner->isTemplated() || owner->isTemplateInstantiation());
    return meaning;
  }
  // Clang takes `lost::call(name);` for a declaration.
  if (is(name - 1, tok::l_paren)) return std::nullopt;
  size_t type = name - 1;
  Form form = is(name + 1, tok::l_square) ? Form::Elements : Form::Value;
  for (; is(type, tok::kw_const, tok::amp, tok::star, tok::greater); --type) {
    if (is(type, tok::star, tok::greater)) form = Form::Elements;
  }
  if (const RenumberedEnum* declared = types_.lookup(type))
    return Meaning{.type = declared, .form = form, .holdsOnlyMembers = !is(type + 1, tok::greater)};
  if (is(type, tok::kw_auto) && is(name + 1, tok::colon, tok::equal)) return drawnFrom(name + 1);
  // One of the names in `auto& [key, value]`.
  if (const size_t open = bracketAround(name);
      is(open, tok::l_square) &&
      (is(open - 1, tok::kw_auto) || (is(open - 1, tok::amp, tok::ampamp) && is(open - 2, tok::kw_auto))))
    return drawnFrom(partnerOf(open) + 1);
  const bool isTypeWord = is(type, tok::kw_auto, tok::kw_bool, tok::kw_char, tok::kw_short, tok::kw_int, tok::kw_long,
                             tok::kw_unsigned, tok::kw_float, tok::kw_double, tok::kw_void);
  if (variable != nullptr || is(name - 1, tok::identifier) || (isTypeWord && !is(name - 1, tok::greater)))
    return Meaning{};
  return std::nullopt;
}

void SpeltMembers::declare(size_t name, Meaning meaning) {
  lastDeclared_ = meaning;
  size_t scopeEnd = partnerOf(bracketAround(name));
  // A parameter, or the variable of a loop, lasts to the end of the body.
  if (is(scopeEnd, tok::r_paren)) {
    while (scopeEnd < tokens_.size() && !is(scopeEnd, tok::l_brace, tok::semi)) ++scopeEnd;
    if (is(scopeEnd, tok::l_brace)) scopeEnd = partnerOf(scopeEnd);
  }
  const bool isUnset = is(name + 1, tok::semi, tok::comma) && variables_.contains(tokens_[name].location) &&
                       !is(bracketAround(name), tok::l_paren);
  const size_t after = partnerOf(name + 1) + 1;
  const bool isFunction = is(name + 1, tok::l_paren) && is(after, tok::l_brace, tok::kw_const);
  if (isFunction) meaning.form = Form::Function;
  meaning.isPlainLocal = meaning.form == Form::Value && !is(name - 1, tok::amp) && !is(name - 2, tok::kw_static) &&
                         bracketAround(name) < name &&
                         (is(bracketAround(name), tok::l_paren) || !is(name + 1, tok::semi, tok::comma, tok::l_brace));
  locals_[tokens_[name].name].push_back({meaning, scopeEnd, isUnset});
  if (meaning.form == Form::Value) ends_[name] = meaning.type;
}

void SpeltMembers::read(size_t name) {
  const auto [outer, isNew] = outerMeanings_.try_emplace(tokens_[name].name);
  if (isNew) outer->second = outerMeaningAt(name);
  const Meaning meaning = outer->second;
  if (meaning.form == Form::Type && meaning.type != nullptr) {
    if (meaning.type->needsConversion()) types_[name] = meaning.type;
    return;
  }
  if (meaning.form == Form::Constant || meaning.form == Form::ToolkitsFunction ||
      is(name - 1, tok::period, tok::arrow, tok::coloncolon))
    return add(name, meaning, false);
  if (const auto declared = declaredAt(name)) return declare(name, *declared);
  if (followsDeclarator(name)) return declare(name, lastDeclared_);
  std::vector<Local>& locals = locals_[tokens_[name].name];
  while (!locals.empty() && locals.back().scopeEnd < name) locals.pop_back();
  if (!locals.empty() && is(name - 1, tok::amp)) locals.back().meaning.isPlainLocal = false;
  if (!locals.empty()) return add(name, locals.back().meaning, std::exchange(locals.back().isUnset, false));
  // Else `Lost* name` would be taken for a product with a field.
  if (!is(name - 1, tok::star, tok::greater)) add(name, meaning, false);
}

void SpeltMembers::add(size_t name, Meaning meaning, bool isUnset) {
  if (meaning.type == nullptr || !meaning.type->needsConversion()) return;
  size_t first = startOfPostfix(name);
  size_t last = name;
  bool isMany = false;
  const bool hasParts = meaning.form == Form::Elements || meaning.form == Form::Part;
  const llvm::StringRef part = hasParts && is(name + 1, tok::period, tok::arrow) ? nameAt(name + 2) : "";
  if (part == "first" || part == "second") {
    last = name + 2;
  } else if (llvm::is_contained({"at", "front", "back", "top", "value", "value_or"}, part) &&
             is(name + 3, tok::l_paren)) {
    last = partnerOf(name + 3);
  } else if (part == "begin" || part == "cbegin" || part == "data") {
    last = partnerOf(name + 3);
    isMany = true;
  } else if (meaning.form == Form::Function || meaning.form == Form::ToolkitsFunction) {
    if (!is(name + 1, tok::l_paren)) return;
    last = partnerOf(name + 1);
  } else if (hasParts) {
    while (is(last + 1, tok::l_square)) last = partnerOf(last + 1);
    const bool isRead = last == name && is(first - 1, tok::star) && !endsOperand(first - 2);
    first -= static_cast<size_t>(isRead);
    isMany = last == name && !isRead && meaning.form == Form::Elements;
  }
  if (last >= tokens_.size() ||
      is(last + 1, tok::l_paren, tok::l_square, tok::l_brace, tok::period, tok::arrow, tok::coloncolon))
    return;
  members_.push_back({.first = first,
                      .last = last,
                      .type = meaning.type,
                      .keepsNumber = meaning.keepsNumber,
                      .isToolkitsCall = meaning.form == Form::ToolkitsFunction,
                      .isStored = hasParts || (meaning.form == Form::Value && !meaning.isPlainLocal),
                      .isSorted = meaning.isSorted,
                      .isMany = isMany,
                      .isOfTemplate = meaning.isOfTemplate,
                      .isUnset = isUnset});
  lasts_.insert(last);
  if (isMany || (hasParts && !meaning.holdsOnlyMembers)) return;
  starts_[first] = ends_[last] = meaning.type;
}

bool SpeltMembers::hasAnyIn(size_t first, size_t last) const {
  return llvm::any_of(llvm::seq_inclusive(first, last), [&](size_t at) {
    return lasts_.contains(at) || types_.contains(at) || isConversion(nameAt(at));
  });
}

size_t SpeltMembers::startOfPostfix(size_t name) const {
  size_t first = name;
  while (is(first - 1, tok::period, tok::arrow, tok::coloncolon)) {
    --first;
    while (is(first - 1, tok::r_paren, tok::r_square) && partnerOf(first - 1) < first) first = partnerOf(first - 1);
    first = beforeTemplateArguments(first - 1) + 1;
    if (is(first - 1, tok::identifier, tok::kw_this)) --first;
  }
  return first;
}

}  // namespace hipshift
