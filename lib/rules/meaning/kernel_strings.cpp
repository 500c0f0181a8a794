// Strings are data and stay as they are. Kernel source in one is translated at run time if it goes to NVRTC's calls;
// see <hipshift/libraries/rtc.h>. Any other compiler gets it untranslated.
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "rules/rules.h"

namespace hipshift {
namespace {

// Adjacent string literals.
struct Text {
  const Token* first = nullptr;
  std::string value;
};

// Enough of the escapes for words to stay apart.
void appendValue(llvm::StringRef literal, std::string& value) {
  const auto [prefix, rest] = literal.split('"');
  if (prefix.ends_with("R")) {
    value += rest.split('(').second.rsplit(')').first;
    return;
  }
  const llvm::StringRef inner = rest.rsplit('"').first;
  for (size_t at = 0; at < inner.size(); ++at) {
    const bool isEscape = inner[at] == '\\' && at + 1 < inner.size();
    const char next = inner[isEscape ? ++at : at];
    value += isEscape && llvm::StringRef("nrt").contains(next) ? '\n' : next;
  }
}

std::vector<Text> textsOf(const RuleContext& context) {
  std::vector<Text> texts;
  for (const Token& token : context.file().tokens()) {
    if (token.kind != TokenKind::String || !context.isCudaCode(token)) continue;
    if (texts.empty() || token.previous->kind != TokenKind::String) texts.push_back({&token});
    appendValue(token.text, texts.back().value);
  }
  return texts;
}

bool isKernelSource(llvm::StringRef text) {
  const llvm::StringRef rest = text.substr(text.find("__global__"));
  return rest.contains("void") || rest.contains('{');  // unlike prose
}

bool isPtxModule(llvm::StringRef text) {
  return text.contains(".entry") && (text.contains(".param") || text.contains(".target") || text.contains(".visible"));
}

// What may compile the strings of some files.
struct Compilers {
  bool translating = false;  // NVRTC
  bool other = false;        // hipRTC, or PyTorch's own way to it

  void addThoseOf(const TreeFile& file) {
    for (const auto [include, edge] : llvm::zip(file.summary.includes, file.includes)) {
      if (edge.file || edge.branch.isDead()) continue;
      const llvm::StringRef path = include.path;
      translating |= path == "nvrtc.h" || path == "hipshift/libraries/rtc.h";
      other |= path == "hip/hiprtc.h" ||
               (include.isFromTorch() && (path.contains_insensitive("jit") || path.contains_insensitive("nvrtc")));
    }
  }
};

// Those of the string's own program. If it has none, the string may be handed to any other of the tree.
Compilers compilersFor(RuleContext& context) {
  const SourceTree& tree = context.program().tree();
  Compilers compilers;
  for (const FileId id : context.program().related()) compilers.addThoseOf(tree[id]);
  if (compilers.translating || compilers.other) return compilers;
  context.noteDependenceOnWholeTree();
  for (const TreeFile& file : tree.files()) compilers.addThoseOf(file);
  return compilers;
}

}  // namespace

void findKernelStrings(RuleContext& context) {
  const std::string_view all = context.file().text();
  if (all.find("__global__") == std::string_view::npos && all.find(".entry") == std::string_view::npos) return;
  std::optional<Compilers> compilers;
  for (const Text& text : textsOf(context)) {
    if (isPtxModule(text.value)) {
      context.report(*text.first, {"kernel-string", Severity::Error, "this string holds PTX, which HIP cannot load",
                                   "write the kernel in CUDA C++, where inline PTX is translated too"});
    }
    if (!isKernelSource(text.value)) continue;
    if (!compilers) compilers = compilersFor(context);
    if (compilers->other) {
      context.report(
          *text.first,
          {"kernel-string", Severity::Error, "this string holds kernel source, which may reach hipRTC untranslated",
           "compile it with NVRTC's own calls, which translate it, or move it into a .cu file"});
    } else if (!compilers->translating) {
      context.report(*text.first,
                     {"kernel-string", Severity::Error,
                      "this string holds kernel source, which is translated only if NVRTC's calls compile it",
                      "include <nvrtc.h> here if they do, or else move the kernel into a .cu file", "no compiler"});
    }
  }
}

}  // namespace hipshift
