#include "rules/meaning/enums/macros_of_c.h"

namespace hipshift {

void checkMacrosOfC(Unit& unit, const EnumValues& values, EnumEdits& edits) {
  const SourceTree& tree = unit.tree();
  if (!unit.isC() && llvm::none_of(unit.roots(), [&](FileId id) { return tree.parsePlan().sharesMacrosWithC[id]; }))
    return;
  const auto extentInMacro = [&](const clang::Expr& value, clang::SourceLocation beside) {
    return value.getBeginLoc().isMacroID() ? edits.extentOf(value.getSourceRange(), beside) : std::nullopt;
  };
  std::map<std::pair<FileId, ByteRange>, std::map<const RenumberedEnum*, bool>> inMacros;
  llvm::DenseMap<const clang::Expr*, const RenumberedEnum*> converted;
  for (const EnumEdits::Conversion& conversion : edits.conversions()) {
    converted[conversion.value] = conversion.type;
    const auto extent = extentInMacro(*conversion.value, conversion.beside);
    if (!extent) continue;
    inMacros[{extent->file, extent->range}][conversion.type] |= conversion.takesEveryType;
    MacroOperand& operand = unit.factsOf(extent->file).macroOperands[extent->range];
    operand.convertsAnyNumber |= conversion.takesEveryType;
    operand.convertsConstants = true;
  }
  for (const clang::Expr* value : edits.operands()) {
    const auto extent = extentInMacro(*value, edits.besideOf(*value));
    if (!extent) continue;
    const bool isInt = unit.isC() && constantValueOf(plainOf(*value), unit.context()).has_value();
    const auto found = inMacros.find({extent->file, extent->range});
    if (found == inMacros.end()) {
      if (!values.holdsNumber(*value)) continue;
      MacroOperand& operand = unit.factsOf(extent->file).macroOperands[extent->range];
      operand.isNumberElsewhere = true;
      operand.isConstantElsewhere |= isInt;
      continue;
    }
    for (const auto& [type, takesEveryType] : found->second) {
      const bool staysRight = takesEveryType && values.of(*value) == type && (!isInt || type->isApart);
      if (unit.isC() && converted.lookup(value) != type && (isInt || takesEveryType) && !staysRight)
        edits.refuse(*type, value->getBeginLoc());
    }
  }
}

}  // namespace hipshift
