#include "rtc/lowered_names.h"

#include <llvm/Object/ELFObjectFile.h>

#include "support/error.h"

namespace hipshift::rtc {
namespace {

template <class Value>
Value read(llvm::Expected<Value> value) {
  if (!value) throw Error("cannot read the code object: " + llvm::toString(value.takeError()));
  return std::move(*value);
}

}  // namespace

std::string symbolPointedToBy(std::string_view variable, std::string_view codeObject) {
  using namespace llvm::object;
  const ELF64LEObjectFile object = read(ELF64LEObjectFile::create({codeObject, "code object"}));
  const ELFObjectFileBase& file = object;
  const auto symbols = file.getDynamicSymbolIterators();
  const auto pointer = llvm::find_if(
      symbols, [&](const SymbolRef& symbol) { return read(symbol.getName()) == llvm::StringRef(variable); });
  if (pointer == symbols.end()) return {};
  for (const SectionRef& section : file.dynamic_relocation_sections()) {
    for (const ELFRelocationRef relocation : section.relocations()) {
      if (relocation.getOffset() != read(pointer->getAddress())) continue;
      // The linker has put the address of a symbol that cannot be overridden in the addend.
      uint64_t address = read(relocation.getAddend());
      if (relocation.getSymbol() != object.symbol_end()) address += read(relocation.getSymbol()->getAddress());
      for (const ELFSymbolRef& symbol : symbols) {
        if (symbol.getSize() != 0 && read(symbol.getAddress()) == address) return read(symbol.getName()).str();
      }
    }
  }
  return {};
}

}  // namespace hipshift::rtc
