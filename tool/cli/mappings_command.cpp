#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <filesystem>

#include "commands.h"
#include "curation/candidates.h"
#include "curation/entry_writer.h"
#include "curation/listing.h"
#include "curation/missing_names.h"
#include "curation/verification.h"
#include "request_flags.h"
#include "support/error.h"
#include "support/files.h"
#include "toolchain/toolchain.h"
#include "tree/tree_translator.h"

namespace hipshift {
namespace {

constexpr std::string_view kUsage = R"(usage: hipshift mappings list [LIBRARY...] [--format text|json|markdown]
       hipshift mappings find NAME...
       hipshift mappings missing SRC [--rocm-path DIR] [the options of a translation]
       hipshift mappings add CUDA [HIP] [--kind KIND] [--include HEADER] [--arguments N,...]
                             [--because TEXT] [--try TEXT] [--library LIBRARY] [--replace]
       hipshift mappings verify [LIBRARY|FILE...] [-I DIR] [--rocm-path DIR]

Each takes --mappings FILE; `add` then writes to that file.
Inside a checkout of hipshift, all but `missing` use its mappings/ folder instead of the built-in mappings.
)";

struct Selection {
  std::string checkout = enclosingCheckout();
  std::vector<std::string> userFiles;
  std::vector<std::string> operands;

  void take(Arguments& arguments) {
    if (const auto file = arguments.value("--mappings")) {
      userFiles.push_back(*file);
    } else {
      operands.push_back(arguments.operand());
    }
  }
};

// By the library's name, the file's path, or the file's name without .json.
const MappingFile& fileNamed(const MappingSet& set, const std::string& name) {
  for (const MappingFile& file : set.files()) {
    const Library& library = *file.library;
    if (library.file == name || std::filesystem::path(library.file).stem() == name) return file;
  }
  for (const MappingFile& file : set.files()) {
    if (llvm::StringRef(file.library->name).equals_insensitive(name)) return file;
  }
  throw Error(fmt::format("no mapping file or library is called {}", name));
}

int list(Arguments& arguments) {
  Selection selection;
  std::string format = "text";
  while (!arguments.done()) {
    if (const auto value = arguments.value("--format")) {
      format = *value;
    } else {
      selection.take(arguments);
    }
  }
  const auto render = format == "text"       ? textListing
                      : format == "json"     ? jsonListing
                      : format == "markdown" ? supportTables
                                             : nullptr;
  if (render == nullptr) throw Error(fmt::format("--format {} is not text, json or markdown", format));

  const MappingSet set(selection.checkout, selection.userFiles);
  std::vector<const Library*> chosen;
  chosen.reserve(selection.operands.size());
  for (const std::string& name : selection.operands) chosen.push_back(fileNamed(set, name).library.get());
  std::vector<const Entry*> entries = set.entriesInForce();
  if (!chosen.empty())
    std::erase_if(entries, [&](const Entry* entry) { return !llvm::is_contained(chosen, entry->library); });
  fmt::print("{}", render(entries));
  return kExitDone;
}

int find(Arguments& arguments) {
  Selection selection;
  while (!arguments.done()) selection.take(arguments);
  if (selection.operands.empty()) throw Error("mappings find needs a name");
  const MappingSet set(selection.checkout, selection.userFiles);
  const std::vector<const Entry*> entries = set.entriesInForce();

  int status = kExitDone;
  for (const std::string& operand : selection.operands) {
    const std::string name = llvm::StringRef(operand).trim("<>").str();
    const std::vector<const Entry*> found = entriesAbout(name, entries);
    for (const Entry* entry : found) fmt::print("{}", description(*entry));
    if (!found.empty()) continue;
    std::vector<std::string> names(entries.size());
    std::ranges::transform(entries, names.begin(), &Entry::cuda);
    const std::vector<std::string> near = Candidates(names).like(name);
    fmt::print("{} has no entry{}{}\n", name, near.empty() ? "" : "; similar names: ", fmt::join(near, ", "));
    status = kExitFindings;
  }
  return status;
}

int missing(Arguments& arguments) {
  RequestFlags flags;
  std::string rocmPath;
  while (!arguments.done()) {
    if (const auto path = arguments.value("--rocm-path")) {
      rocmPath = *path;
    } else {
      flags.take(arguments);
    }
  }
  const Request request = flags.request();
  const Outcome outcome = TreeTranslator(request).translateAll();
  const std::vector<MissingName> names = missingNames(outcome.findings());
  if (names.empty()) {
    fmt::print("No name is missing.\n");
    return kExitDone;
  }
  std::vector<std::string> known;
  try {
    known = rocmNames(findRocm(rocmPath).folder + "/include");
  } catch (const Error& error) {
    if (!rocmPath.empty()) throw;
    fmt::print(stderr, "hipshift: no similar names are shown: {}\n", error.what());
  }
  fmt::print("{}", missingNamesTable(names, Candidates(known)));
  return kExitDone;
}

std::vector<int> argumentCounts(const std::string& text) {
  std::vector<int> counts;
  for (const llvm::StringRef part : llvm::split(text, ',')) {
    uint8_t count = 0;
    if (part.getAsInteger(10, count)) throw Error(fmt::format("--arguments {} is not a list of numbers", text));
    counts.push_back(count);
  }
  return counts;
}

EntryKind kindNamed(const std::string& name) {
  for (uint8_t index = 0; index <= static_cast<uint8_t>(EntryKind::Header); ++index) {
    if (kindName(static_cast<EntryKind>(index)) == name) return static_cast<EntryKind>(index);
  }
  throw Error(fmt::format("--kind {} is not one of the kinds in mappings/schema.json", name));
}

std::string fileToExtend(const Selection& selection, const Entry& entry, const std::string& library) {
  if (!selection.userFiles.empty()) return selection.userFiles.back();
  if (selection.checkout.empty()) throw Error("pass --mappings FILE, or run this inside a checkout of hipshift");
  const MappingSet set(selection.checkout, {});
  const MappingFile* home = library.empty() ? set.homeOf(entry.cuda) : &fileNamed(set, library);
  if (home == nullptr) throw Error(fmt::format("no library has names like {}; pass --library", entry.cuda));
  return home->library->file;
}

int add(Arguments& arguments) {
  Selection selection;
  Entry entry;
  std::string library;
  bool replace = false;
  while (!arguments.done()) {
    if (arguments.flag("--replace")) {
      replace = true;
    } else if (const auto kind = arguments.value("--kind")) {
      entry.kind = kindNamed(*kind);
    } else if (const auto header = arguments.value("--include")) {
      entry.include = *header;
    } else if (const auto counts = arguments.value("--arguments")) {
      entry.arguments = argumentCounts(*counts);
    } else if (const auto reason = arguments.value("--because")) {
      entry.because = *reason;
    } else if (const auto step = arguments.value("--try")) {
      entry.nextStep = *step;
    } else if (const auto name = arguments.value("--library")) {
      library = *name;
    } else {
      selection.take(arguments);
    }
  }
  const std::vector<std::string>& names = selection.operands;
  if (names.size() != 2 && (names.size() != 1 || entry.because.empty())) {
    throw Error("mappings add needs a CUDA name, and then its HIP name or --because");
  }
  entry.cuda = names[0];
  if (names.size() == 2) entry.hip = names[1];
  if (entry.kind == EntryKind::Name && entry.cuda.find_first_of("./") != std::string::npos)
    entry.kind = EntryKind::Header;

  const std::string path = fileToExtend(selection, entry, library);
  const std::string text =
      std::filesystem::exists(path)
          ? readFile(path)
          : emptyMappingFile(library.empty() ? std::filesystem::path(path).stem().string() : library);
  writeFileAtomically(path, withEntry(text, path, entry, replace));
  fmt::print("{}: {}\nCheck it with: hipshift mappings verify {}\n", path, entryJson(entry), path);
  return kExitDone;
}

std::vector<const MappingFile*> filesToVerify(const MappingSet& set, const std::vector<std::string>& names) {
  std::vector<const MappingFile*> files;
  files.reserve(set.files().size());
  for (const std::string& name : names) files.push_back(&fileNamed(set, name));
  if (names.empty()) {
    for (const MappingFile& file : set.files()) files.push_back(&file);
  }
  return files;
}

int verifyFiles(Arguments& arguments) {
  Selection selection;
  std::string rocmPath;
  std::vector<std::string> includeFlags;
  while (!arguments.done()) {
    if (const auto path = arguments.value("--rocm-path")) {
      rocmPath = *path;
    } else if (const auto folder = arguments.value("-I")) {
      includeFlags.push_back("-I" + *folder);
    } else {
      selection.take(arguments);
    }
  }
  for (std::string& operand : selection.operands) {
    if (!operand.ends_with(".json")) continue;
    std::error_code absent;
    if (std::filesystem::equivalent(std::filesystem::absolute(operand).parent_path(), selection.checkout + "/mappings",
                                    absent)) {
      operand = std::filesystem::proximate(operand);
    } else if (!llvm::is_contained(selection.userFiles, operand)) {
      selection.userFiles.push_back(operand);
    }
  }
  const MappingSet set(selection.checkout, selection.userFiles);
  RealHeaders headers = findRealHeaders(rocmPath, selection.checkout);
  llvm::append_range(headers.rocm.flags, includeFlags);

  const Verdict verdict = verify(filesToVerify(set, selection.operands), set, headers);
  for (const std::string& fault : verdict.faults) fmt::print("{}\n", fault);
  fmt::print("{} targets checked against ROCm {}", verdict.targets, headers.rocmVersion.text());
  for (const TorchHeaders& torch : headers.torches) fmt::print(", PyTorch {}", torch.version.text());
  fmt::print(", with {} calls, fields and enumerators compiled", verdict.trials);
  if (verdict.skipped != 0) fmt::print("; {} more are for other versions", verdict.skipped);
  fmt::print(". Faults: {}\n", verdict.faults.size());
  return verdict.faults.empty() ? kExitDone : kExitFindings;
}

}  // namespace

std::string_view mappingsHelp() { return kUsage; }

int mappingsCommand(Arguments& arguments) {
  if (arguments.flag("list")) return list(arguments);
  if (arguments.flag("find")) return find(arguments);
  if (arguments.flag("missing")) return missing(arguments);
  if (arguments.flag("add")) return add(arguments);
  if (arguments.flag("verify")) return verifyFiles(arguments);
  fmt::print(stderr, "hipshift: mappings needs an action\n{}", kUsage);
  return kExitCannotRun;
}

}  // namespace hipshift
