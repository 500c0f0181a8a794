#include "mapping/mapping_table.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <atomic>
#include <bitset>
#include <deque>
#include <nlohmann/json.hpp>

#include "mapping/mapping_file.h"
#include "support/files.h"
#include "support/json_reader.h"
#include "support/resources.h"

namespace hipshift {

struct MappingTable::Index {
  struct Record {
    std::string_view json;
    const Library* library = nullptr;
    const Record* earlier = nullptr;  // with the same key
    mutable std::atomic<const Entry*> parsed = nullptr;

    ~Record() { delete parsed.load(); }

    const Entry& entry() const {
      const Entry* known = parsed.load(std::memory_order_acquire);
      if (known != nullptr) return *known;
      auto fresh = std::make_unique<Entry>(parseEntry(json, *library));
      return parsed.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
    }
  };

  // Most identifiers are nobody's CUDA name; this sieve turns them away without hashing.
  static size_t sieveSlot(std::string_view word) {
    const auto at = [&](size_t index) { return static_cast<size_t>(static_cast<unsigned char>(word[index])); };
    return ((at(0) * 1031) + (at(word.size() > 1 ? 1 : 0) * 131) + (at(word.size() - 1) * 37) + (word.size() * 7919)) %
           kSieveSize;
  }

  Record& addRecord(llvm::StringRef key, const Library& library) {
    Record& record = records.emplace_back();
    record.library = &library;
    record.earlier = std::exchange(latest[key], &record);
    if (key.starts_with("<")) return record;
    const llvm::StringRef word = key.substr(key.find_last_of(":.") + 1);
    if (word.empty()) return record;
    if (word.size() != key.size()) latest.try_emplace(word, nullptr);
    sieve.set(sieveSlot(word));
    return record;
  }

  const Library& addLibrary(std::unique_ptr<Library> library) {
    for (const std::string& prefix : library->prefixes) {
      prefixes.at(static_cast<unsigned char>(prefix[0])).emplace_back(prefix, library.get());
    }
    return *libraries.emplace_back(std::move(library));
  }

  [[nodiscard]] const Record* latestFor(llvm::StringRef key) const { return latest.lookup(key); }

  static constexpr size_t kSieveSize = size_t{1} << 17;
  std::vector<std::unique_ptr<Library>> libraries;
  std::deque<Record> records;
  std::deque<std::string> userKeys;
  llvm::DenseMap<llvm::StringRef, const Record*> latest;  // null for the last part of a qualified name
  std::bitset<kSieveSize> sieve;
  std::array<std::vector<std::pair<std::string_view, const Library*>>, 256> prefixes;  // by first byte
  std::string userFingerprint;
};

MappingTable::MappingTable(const std::vector<std::string>& userFiles) : index_(std::make_unique<Index>()) {
  for (const nlohmann::json& library : parseJson(resourceText("mappings/libraries"), "the built-in mappings")) {
    index_->addLibrary(readMappingFile(library.at("content"), library.at("file").get<std::string>()).library);
  }
  llvm::StringRef keys = resourceText("mappings/keys");
  std::string_view entries = resourceText("mappings/entries");
  index_->latest.reserve(keys.count('\n'));
  while (!keys.empty()) {
    const size_t tab = keys.find('\t');
    size_t library = 0;
    size_t length = 0;
    const char* at = std::from_chars(keys.data() + tab + 1, keys.end(), library).ptr;
    at = std::from_chars(at + 1, keys.end(), length).ptr;
    index_->addRecord(keys.take_front(tab), *index_->libraries[library]).json = entries.substr(0, length);
    entries.remove_prefix(length);
    keys = keys.drop_front(at + 1 - keys.data());
  }
  for (const std::string& file : userFiles) add(readFile(file), file);
}

MappingTable::~MappingTable() = default;

void MappingTable::add(std::string_view text, const std::string& file) {
  MappingFile parsed = parseMappingFile(text, file);
  const Library& library = index_->addLibrary(std::move(parsed.library));
  for (Entry& entry : parsed.entries) {
    const std::string& key = index_->userKeys.emplace_back(indexKey(entry.kind, entry.cuda));
    index_->addRecord(key, library).parsed = std::make_unique<Entry>(std::move(entry)).release();
  }
  index_->userFingerprint = contentHash(index_->userFingerprint + contentHash(text));
}

bool MappingTable::mentions(std::string_view identifier) const {
  return !identifier.empty() && index_->sieve[Index::sieveSlot(identifier)] && index_->latest.contains(identifier);
}

bool MappingTable::has(std::string_view key) const { return index_->latestFor(key) != nullptr; }

const Entry* MappingTable::find(std::string_view key, const Situation& situation) const {
  for (const auto* record = index_->latestFor(key); record != nullptr; record = record->earlier) {
    if (record->entry().appliesIn(situation)) return &record->entry();
  }
  return nullptr;
}

const Entry* MappingTable::findHeader(std::string_view path, const Situation& situation) const {
  // CUDA 13 keeps libcu++ and its kin in a folder of their own, and either name finds them.
  if (path.starts_with("cccl/cuda/")) path.remove_prefix(path.find('/') + 1);
  std::string key = indexKey(EntryKind::Header, path);
  while (!has(key)) {
    const size_t slash = key.size() < 2 ? std::string::npos : key.rfind('/', key.size() - 2);
    if (slash == std::string::npos) return nullptr;
    key.resize(slash + 1);
  }
  return find(key, situation);
}

const Library* MappingTable::libraryByPrefix(std::string_view identifier) const {
  if (identifier.empty()) return nullptr;
  const Library* best = nullptr;
  size_t longest = 0;
  for (const auto& [prefix, library] : index_->prefixes.at(static_cast<unsigned char>(identifier[0]))) {
    if (prefix.size() <= longest || identifier.size() <= prefix.size() || !identifier.starts_with(prefix)) continue;
    if (!prefix.ends_with('_') && !llvm::isUpper(identifier[prefix.size()])) continue;
    best = library;
    longest = prefix.size();
  }
  return best;
}

std::vector<const Entry*> MappingTable::entriesFor(std::string_view key) const {
  std::vector<const Entry*> entries;
  for (const auto* record = index_->latestFor(key); record != nullptr; record = record->earlier) {
    entries.push_back(&record->entry());
  }
  return entries;
}

std::vector<const Entry*> MappingTable::allEntries() const {
  std::vector<const Entry*> entries;
  entries.reserve(index_->records.size());
  for (const auto& record : index_->records) entries.push_back(&record.entry());
  return entries;
}

std::vector<const Library*> MappingTable::libraries() const {
  std::vector<const Library*> libraries;
  libraries.reserve(index_->libraries.size());
  for (const auto& library : index_->libraries) libraries.push_back(library.get());
  return libraries;
}

const std::string& MappingTable::userFingerprint() const { return index_->userFingerprint; }

}  // namespace hipshift
