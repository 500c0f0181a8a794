// What the parses say about one file. Each unit that includes the file gives such facts, and they are merged.
// Places are byte offsets into the file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "edit/finding.h"
#include "program/include_graph.h"
#include "syntax/token.h"

namespace hipshift {

// An edit that a rule on the AST asks for: the range becomes `before`, its own text or `replacement`, and `after`.
struct Fix {
  ByteRange range;
  std::string before;
  std::string after;
  std::optional<std::string> replacement;
  std::optional<ByteRange> quoted;  // code whose translation stands for the {} in `before`
  std::string header;               // that the new text needs

  auto operator<=>(const Fix&) const = default;
};

// The definition of a function or a lambda that is compiled for the device.
struct DeviceFunction {
  uint32_t name = 0;
  ByteRange body;
  bool isKernel = false;
  bool isLambda = false;
  bool runsOnHost = false;
  bool doesWork = true;             // it stores, calls or returns something, other than to complain
  bool isInInactiveBranch = false;  // so only a repeated parse has read it
  std::string problem;              // why the AST lacks some of it; empty if it is whole
  // Something that a rule must look at, such as a shift, in the part that the AST lacks.
  std::optional<uint32_t> unjudged;
};

struct LostDefinition {
  std::string cause;
  bool needsJudging = false;  // it has something that a rule must look at, such as a shift
};

// Where a declared name lives. The toolkit's own count as Global.
enum class Home : uint8_t { Local, Member, Namespace, Global };

struct NameMeaning {
  std::optional<Home> home;  // nothing where the uses of a macro or a template disagree
  bool isDeclaration = false;
};

// The user declares a name that CUDA has too.
struct OwnName {
  std::string name;
  Home home = Home::Global;
  bool mayRestate = false;  // a prototype, typedef or forward declaration, which may repeat the toolkit's
  bool isOpaque = false;    // a structure that the unit never defines
  ByteRange visibleIn;      // in this file, without a qualifier; empty for one that is only somewhere in the unit

  auto operator<=>(const OwnName&) const = default;
};

// What the kernels that reach a function need of its warps, in a program that keeps whole waves.
struct WidthNeeds {
  bool needs32Lanes = false;
  bool needsWholeWaves = false;
  bool readsWarpSize = false;

  WidthNeeds& operator|=(WidthNeeds other) {
    return *this = {needs32Lanes || other.needs32Lanes, needsWholeWaves || other.needsWholeWaves,
                    readsWarpSize || other.readsWarpSize};
  }
};

// What a function, or a statement of a kernel, does that needs other threads to come too.
struct Meetings {
  bool ofBlock = false;         // a barrier
  bool ofWarp = false;          // a shuffle, a vote or the like
  std::set<std::string> calls;  // of functions that another unit defines, which may have more

  void merge(const Meetings& other);
  bool operator<(const Meetings& other) const {
    return std::tie(ofBlock, ofWarp, calls) < std::tie(other.ofBlock, other.ofWarp, other.calls);
  }
};

// Threads of one wave get to two statements in different branches, and one of those calls into another unit.
struct PartedCall {
  uint32_t offset = 0;
  Meetings own;
  Meetings other;
  bool isInOneWarp = false;

  bool operator<(const PartedCall& next) const {
    return std::tie(offset, own, other, isInOneWarp) < std::tie(next.offset, next.own, next.other, next.isInOneWarp);
  }
};

// What a call that raises a kernel's shared memory asks for, in all instantiations.
struct SharedRequest {
  std::set<std::string> kernels;
  std::optional<int64_t> bytes;  // the most that is a constant, with the kernel's static shared memory
  bool hasRunTimeSize = false;
  bool takesMaximum = false;  // the launch is given all that the device reports, whatever that is
  std::string obstacle;       // why a launch that does not fit cannot use global memory

  void merge(const SharedRequest& other);
};

struct FileFacts {
  // Whether any parse read the file; an #include in a branch that is not taken does not.
  bool wasRead = false;
  // Why a parse gave nothing, if it crashed or hung.
  std::string failure;
  // The conditional branches that every parse left out, in order.
  std::vector<ByteRange> skipped;
  std::set<Fix> fixes;
  std::map<std::pair<uint32_t, std::string>, Report> reports;  // by place and code
  std::map<uint32_t, DeviceFunction> deviceFunctions;          // by the start of the body
  // Where the __device__ or __global__ of a definition stands that Clang could not read at all.
  std::map<uint32_t, LostDefinition> lostDefinitions;
  // For the names of Summary::declarations, wherever they stand.
  std::map<uint32_t, NameMeaning> names;
  std::set<OwnName> ownNames;
  std::map<uint32_t, SharedRequest> sharedRequests;  // by the place of the attribute's name
  // Where the `extern __shared__` variables are named that a unit with `spills` has seen.
  std::set<uint32_t> dynamicShared;
  std::map<uint32_t, WidthNeeds> widths;  // by the place after a body's opening brace
  // For relocatable device code, by qualified name: the functions that other units can call, where those stand that
  // only other units call, and the functions of other units that this file calls.
  std::map<std::string, Meetings> exports;
  std::map<std::string, uint32_t> unusedExports;
  std::set<std::string> imports;
  std::set<PartedCall> partedCalls;
  // The inline functions and templates of a header, from start to end. They are compiled only if something uses them.
  std::map<uint32_t, uint32_t> optionalCode;
  // The starts of those that a unit uses, and the places in macros' bodies that its code takes names or asm from.
  std::set<uint32_t> usedPlaces;
  // At the keyword of an asm statement that only whole waves reach: what its call has in place of `mma<` or the like.
  std::map<uint32_t, std::string> tunedForms;
  // Of a unit's own file: one of its kernels gives each warp a wave.
  bool hasOwnWaves = false;
  // Of a unit's own file: only whole waves reach its matrix instructions. With the largest block of each kernel that it
  // has marked for that, by the mark's name.
  bool hasWholeWaveProducts = false;
  std::map<std::string, unsigned> markedKernels;
  // The file is part of a unit in which a kernel may keep its shared memory in global memory.
  bool spills = false;

  void merge(const FileFacts& other);
  void noteName(uint32_t offset, NameMeaning meaning);
  void noteRead(const std::vector<ByteRange>& skippedBranches);

  [[nodiscard]] bool isSkipped(uint32_t offset) const;
  // The innermost one whose body holds the place, or null.
  [[nodiscard]] const DeviceFunction* deviceFunctionAt(uint32_t offset) const;
};

}  // namespace hipshift
