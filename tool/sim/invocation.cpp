#include "invocation.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/Path.h>

#include "sim/target.h"
#include "support/error.h"

namespace hipshift::sim {
namespace {

using llvm::StringRef;

bool isOneOf(StringRef word, std::initializer_list<StringRef> words) { return llvm::is_contained(words, word); }

bool takesValue(StringRef flag) {
  return isOneOf(flag, {"-o",           "-x",
                        "-I",           "-D",
                        "-U",           "-L",
                        "-l",           "-B",
                        "-z",           "-u",
                        "-MF",          "-MT",
                        "-MQ",          "-isystem",
                        "-iquote",      "-idirafter",
                        "-isysroot",    "-include",
                        "-include-pch", "-imacros",
                        "-Xclang",      "-Xlinker",
                        "-mllvm",       "-target",
                        "--sysroot",    "-Xpreprocessor",
                        "-Xassembler"}) ||
         flag.starts_with("-Xarch_");
}

CommandLine expandResponseFiles(const CommandLine& words) {
  llvm::BumpPtrAllocator allocator;
  llvm::SmallVector<const char*> expanded;
  for (const std::string& word : words) expanded.push_back(word.c_str());
  llvm::cl::ExpansionContext context(allocator, llvm::cl::TokenizeGNUCommandLine);
  if (auto failure = context.expandResponseFiles(expanded)) throw Error(llvm::toString(std::move(failure)));
  return {expanded.begin(), expanded.end()};
}

void addArchs(std::vector<std::string>& archs, StringRef list) {
  for (StringRef arch : llvm::split(list, ',')) {
    if (arch == "native") arch = llvm::StringRef(std::getenv("HIPSHIFT_SIM_ARCH"));
    if (arch.empty()) arch = kDefaultArch;
    const Target* target = findTarget(arch);
    if (target == nullptr) {
      const auto known = llvm::map_range(kTargets, [](const Target& other) { return StringRef(other.arch); });
      throw Error(fmt::format("the target {} is not simulated; these are: {}", arch.str(), llvm::join(known, ", ")));
    }
    if (!llvm::is_contained(archs, target->arch)) archs.emplace_back(target->arch);
  }
}

// The simulator takes their place.
bool asksForRealRuntime(StringRef word) {
  return isOneOf(word, {"-lamdhip64", "--hip-link", "-lhipblas", "-lhipblaslt", "-lhiprand"}) ||
         (!word.starts_with("-") && isOneOf(llvm::sys::path::filename(word).split('.').first,
                                            {"libamdhip64", "libhipblas", "libhipblaslt", "libhiprand"}));
}

}  // namespace

Invocation Invocation::parse(const CommandLine& given) {
  const CommandLine words = expandResponseFiles(given);
  Invocation result;
  std::string language = "none";
  for (auto next = words.begin(); next != words.end(); ++next) {
    StringRef word = *next;
    CommandLine flag{*next};
    if (takesValue(word)) {
      if (++next == words.end()) throw Error(word.str() + " needs a value");
      flag.push_back(*next);
    }
    const auto value = [&] { return flag.size() == 2 ? flag[1] : word.str(); };
    if (asksForRealRuntime(word)) continue;
    if (word == "-" || !word.starts_with("-")) {
      const bool hip = language == "none" && (word.ends_with(".hip") || word.ends_with(".cu"));
      result.inputs.push_back({word.str(), hip ? "hip" : language});
    } else if (word.starts_with("-l") || word.starts_with("-Wl,") || word == "-Xlinker") {
      for (const std::string& part : flag) result.inputs.push_back({part, ""});
    } else if (word.consume_front("--offload-arch=") || word.consume_front("--cuda-gpu-arch=")) {
      addArchs(result.archs, word);
    } else if (word.consume_front("--check-real=")) {
      addArchs(result.realArchs, word);
    } else if (word.consume_front("--rocm-path=")) {
      result.toolchain.rocmPath = word;
    } else if (word.consume_front("--hip-compiler=")) {
      result.toolchain.compiler = word;
    } else if (word.consume_front("-o")) {
      result.output = value();
    } else if (word.consume_front("-x")) {
      language = value();
    } else if (word == "-c") {
      result.compileOnly = true;
    } else if (word.starts_with("-M") && !isOneOf(word, {"-M", "-MM"})) {
      result.dependencyFlags = result.dependencyFlags + flag;
    } else {
      result.flags = result.flags + flag;
      if (isOneOf(word, {"-fgpu-rdc", "-fno-gpu-rdc"})) result.relocatable = word == "-fgpu-rdc";
      result.makesNoCode |= isOneOf(word, {"-E", "-M", "-MM", "-S", "-fsyntax-only", "-###", "--cuda-device-only"});
    }
  }
  result.makesNoCode |= result.inputs.empty();
  if (result.archs.empty()) result.archs.emplace_back(kDefaultArch);
  return result;
}

}  // namespace hipshift::sim
