// The rules on the AST. They run in the parsing process, once for each unit, and but for the last five do not depend on
// each other.
#pragma once

#include <array>

#include "ast/parser.h"

namespace hipshift {

void describeDeviceFunctions(Unit& unit);
void findOwnNames(Unit& unit);
void describeUses(Unit& unit);

void addDependentKeywords(Unit& unit);
void mendUncheckedTemplates(Unit& unit);
void alignExecutionSpaces(Unit& unit);
void markDefaultSpace(Unit& unit);
void exportModuleVariables(Unit& unit);
void announceStaticSymbols(Unit& unit);
void separateOverloads(Unit& unit);
void separateMergedOverloads(Unit& unit);
void rewriteSharedObjects(Unit& unit);
void tightenExpressions(Unit& unit);
void zeroVariableArrays(Unit& unit);

void addMissingReturns(Unit& unit);
void clampShifts(Unit& unit);
void clearUnsetValues(Unit& unit);
void correctMathCalls(Unit& unit);
void correctPrintfCalls(Unit& unit);
void findTypePunning(Unit& unit);
void findLateTests(Unit& unit);
void findLocalOverruns(Unit& unit);
void keepReadsConditional(Unit& unit);
void findWrappingSums(Unit& unit);
void findShortLives(Unit& unit);
void keepAlignmentTests(Unit& unit);
void readBoolsAsBytes(Unit& unit);
void saturateConversions(Unit& unit);
void describeNumberFlow(Unit& unit);
void refuseSharedZeros(Unit& unit);
void markFastDivisions(Unit& unit);
void keepBitsOfRawHalves(Unit& unit);
void refuseResetsOfVariables(Unit& unit);
void restoreFieldOrder(Unit& unit);
void findHollowKernels(Unit& unit);
void foldLongGrids(Unit& unit);
void resolveWaits(Unit& unit);
void describeExportsAndImports(Unit& unit);
void chooseKernelWidths(Unit& unit);
void letLowestLaneWin(Unit& unit);
void keepLanesInOrder(Unit& unit);
void keepReturnedLocals(Unit& unit);
void keepEvaluationOrder(Unit& unit);

// These go by what the rules above have decided.
void refuseOutsideEdits(Unit& unit);
void spillSharedMemory(Unit& unit);
void boundLaunches(Unit& unit);
void tuneProducts(Unit& unit);
void findWholeWaveUnit(Unit& unit);

inline constexpr std::array kUnitRules = {
    describeDeviceFunctions,
    findOwnNames,
    describeUses,
    addDependentKeywords,
    mendUncheckedTemplates,
    alignExecutionSpaces,
    markDefaultSpace,
    exportModuleVariables,
    announceStaticSymbols,
    separateOverloads,
    rewriteSharedObjects,
    tightenExpressions,
    zeroVariableArrays,
    addMissingReturns,
    clampShifts,
    clearUnsetValues,
    correctMathCalls,
    correctPrintfCalls,
    findTypePunning,
    findLateTests,
    findWrappingSums,
    findShortLives,
    keepReadsConditional,
    findLocalOverruns,
    keepAlignmentTests,
    readBoolsAsBytes,
    saturateConversions,
    resolveWaits,
    describeExportsAndImports,
    chooseKernelWidths,
    separateMergedOverloads,
    describeNumberFlow,
    refuseSharedZeros,
    markFastDivisions,
    restoreFieldOrder,
    keepBitsOfRawHalves,
    refuseResetsOfVariables,
    findHollowKernels,
    foldLongGrids,
    letLowestLaneWin,
    keepLanesInOrder,
    keepReturnedLocals,
    keepEvaluationOrder,
    refuseOutsideEdits,
    spillSharedMemory,
    boundLaunches,
    tuneProducts,
    findWholeWaveUnit,
};

}  // namespace hipshift
