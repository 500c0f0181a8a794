// The rules, in the order in which they run. Each has a file of its own.
#pragma once

#include <array>

#include "rules/rule_context.h"

namespace hipshift {

void translateIncludes(RuleContext& context);
void translatePastedNames(RuleContext& context);
void translateNames(RuleContext& context);
void translateLaunches(RuleContext& context);
void translateLaunchBounds(RuleContext& context);
void addDependentKeywords(RuleContext& context);
void tightenSyntax(RuleContext& context);
void repeatExecutionSpaces(RuleContext& context);
void supplyImplicitDeclarations(RuleContext& context);
void uninitializeSharedObjects(RuleContext& context);
void dereferenceOptionals(RuleContext& context);
void addMissingReturns(RuleContext& context);
void clampMaskShifts(RuleContext& context);
void preferOwnOverloads(RuleContext& context);
void separateMergedOverloads(RuleContext& context);
void translateInlinePtx(RuleContext& context);

void findKernelStrings(RuleContext& context);
void findLargeSharedMemory(RuleContext& context);
void findPortableWmma(RuleContext& context);
void findEmptyKernels(RuleContext& context);
void findWarpHazards(RuleContext& context);
void findWidthAssumptions(RuleContext& context);

// Inline PTX is the last to edit, since it rebuilds its operands from the edits of the others.
inline constexpr std::array kRules = {
    translateIncludes,
    translatePastedNames,
    translateNames,
    translateLaunches,
    translateLaunchBounds,
    addDependentKeywords,
    tightenSyntax,
    repeatExecutionSpaces,
    supplyImplicitDeclarations,
    uninitializeSharedObjects,
    dereferenceOptionals,
    addMissingReturns,
    clampMaskShifts,
    preferOwnOverloads,
    separateMergedOverloads,
    translateInlinePtx,
    findKernelStrings,
    findLargeSharedMemory,
    findEmptyKernels,
    findWarpHazards,
    findWidthAssumptions,
    findPortableWmma,
};

}  // namespace hipshift
