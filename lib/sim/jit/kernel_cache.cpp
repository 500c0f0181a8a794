#include "sim/jit/kernel_cache.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include "sim/settings.h"

namespace hipshift::sim {
namespace {

constexpr std::uint64_t kMostBytes = std::uint64_t{2} << 30;

std::string digestOf(llvm::StringRef bytes) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(bytes)));
}

}  // namespace

std::string bitcodeOf(const llvm::Module& module) {
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  llvm::WriteBitcodeToFile(module, stream);
  return bytes;
}

std::string cacheKeyOf(llvm::Module& module, const std::string& recipe) {
  // A type's name has a number in it that depends on what the process read earlier.
  for (llvm::StructType* type : module.getIdentifiedStructTypes()) type->setName("");
  std::string text = LLVM_VERSION_STRING + recipe;
  llvm::raw_string_ostream stream(text);
  module.print(stream, nullptr);
  return digestOf(text);
}

std::string cached(const std::string& key, llvm::function_ref<std::string()> make) {
  const std::string& folder = settings().cacheFolder;
  if (folder.empty()) return make();
  // LLVM's pruning goes by this prefix. A file starts with the digest of its rest, so a damaged one is made again.
  const std::string path = folder + "/llvmcache-" + key;
  if (const auto kept = llvm::MemoryBuffer::getFile(path)) {
    const auto [digest, bytes] = (*kept)->getBuffer().split('\n');
    if (digest == digestOf(bytes)) return bytes.str();
  }
  std::string bytes = make();
  if (llvm::sys::fs::create_directories(folder)) return bytes;
  llvm::consumeError(llvm::writeToOutput(path, [&](llvm::raw_ostream& file) {
    file << digestOf(bytes) << '\n' << bytes;
    return llvm::Error::success();
  }));
  llvm::pruneCache(folder, {.MaxSizeBytes = kMostBytes});
  return bytes;
}

}  // namespace hipshift::sim
