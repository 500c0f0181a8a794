#include "support/encoding.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ConvertUTF.h>

namespace hipshift {
namespace {

constexpr std::string_view kLittleEndianMark = "\xFF\xFE";
constexpr std::string_view kBigEndianMark = "\xFE\xFF";

bool hasMark(std::string_view bytes) {
  return bytes.starts_with(kLittleEndianMark) || bytes.starts_with(kBigEndianMark);
}

}  // namespace

bool looksLikeUtf16(std::string_view bytes) {
  if (hasMark(bytes)) return true;
  const auto zero = [&](size_t index) { return bytes[index] == '\0'; };
  return bytes.size() >= 4 && zero(0) == zero(2) && zero(1) == zero(3) && zero(0) != zero(1);
}

std::optional<std::string> utf16ToUtf8(std::string_view bytes) {
  std::string marked;
  if (!hasMark(bytes)) marked = bytes.starts_with('\0') ? kBigEndianMark : kLittleEndianMark;
  marked += bytes;
  std::string converted;
  if (!llvm::convertUTF16ToUTF8String(llvm::ArrayRef(marked.data(), marked.size()), converted)) return std::nullopt;
  return converted;
}

std::string asValidUtf8(std::string_view bytes) {
  std::string valid;
  while (!bytes.empty()) {
    const auto* first = reinterpret_cast<const llvm::UTF8*>(bytes.data());
    const bool legal = llvm::isLegalUTF8Sequence(first, first + bytes.size()) != 0;
    const size_t length = legal ? llvm::getNumBytesForUTF8(*first) : 1;
    valid += legal ? bytes.substr(0, length) : "\xEF\xBF\xBD";
    bytes.remove_prefix(length);
  }
  return valid;
}

std::string withLineEnds(std::string_view text, std::string_view lineEnd) {
  std::string converted;
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    converted.append(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end)).append(lineEnd);
    text.remove_prefix(end + 1);
  }
  return converted.append(text);
}

}  // namespace hipshift
