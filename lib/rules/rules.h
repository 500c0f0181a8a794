// The rules on tokens, in the order in which they run. unit_rules.h has the rules on the AST.
#pragma once

#include <array>

#include "rules/rule_context.h"

namespace hipshift {

void applyUnitFixes(RuleContext& context);
void translateIncludes(RuleContext& context);
void markToolkitMacros(RuleContext& context);
void refuseOpenTests(RuleContext& context);
void translatePastedNames(RuleContext& context);
void redirectReopenedLibrary(RuleContext& context);
void translateNames(RuleContext& context);
void applyQuotingUnitFixes(RuleContext& context);
void translateLaunches(RuleContext& context);
void translateLaunchBounds(RuleContext& context);
void alignDynamicSharedMemory(RuleContext& context);
void tightenSyntax(RuleContext& context);
void translateClangTests(RuleContext& context);
void hideHipFromConditions(RuleContext& context);
void supplyImplicitHeaders(RuleContext& context);
void translateInlinePtx(RuleContext& context);

void reportUnitFindings(RuleContext& context);
void recheckTranslatedLists(RuleContext& context);
void findKernelStrings(RuleContext& context);
void findReplacedLibraryCalls(RuleContext& context);
void findForeignArrays(RuleContext& context);
void findLargeSharedMemory(RuleContext& context);
void findPortableWmma(RuleContext& context);
void findEmptyKernels(RuleContext& context);
void findMeetingsInOtherUnits(RuleContext& context);
void applyWidthChoice(RuleContext& context);

// A rule that rebuilds code, as inline PTX does with its operands, comes after those that edit inside that code.
inline constexpr std::array kRules = {
    applyUnitFixes,           translateIncludes,      translatePastedNames,
    redirectReopenedLibrary,  translateNames,         applyQuotingUnitFixes,
    translateLaunches,        translateLaunchBounds,  tightenSyntax,
    translateClangTests,      supplyImplicitHeaders,  translateInlinePtx,
    reportUnitFindings,       findKernelStrings,      findLargeSharedMemory,
    findEmptyKernels,         applyWidthChoice,       findPortableWmma,
    alignDynamicSharedMemory, recheckTranslatedLists, findMeetingsInOtherUnits,
    hideHipFromConditions,    findForeignArrays,      findReplacedLibraryCalls,
    markToolkitMacros,        refuseOpenTests,
};

}  // namespace hipshift
