// Source bytes pass through unchanged in any encoding that agrees with ASCII. Only UTF-16 must be converted.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hipshift {

// With a byte-order mark, or starting with ASCII text whose every other byte is zero.
bool looksLikeUtf16(std::string_view bytes);

// Nothing if the bytes are not valid UTF-16.
std::optional<std::string> utf16ToUtf8(std::string_view bytes);

// For reports, which must be valid UTF-8: other bytes become U+FFFD.
std::string asValidUtf8(std::string_view bytes);

// With every "\n" and "\r\n" turned into `lineEnd`.
std::string withLineEnds(std::string_view text, std::string_view lineEnd);

}  // namespace hipshift
