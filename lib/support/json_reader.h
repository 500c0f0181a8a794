// Reads JSON that people edit, and says where it is wrong.
#pragma once

#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

// Accepts a byte-order mark, UTF-16, comments and trailing commas; rejects a key that stands twice in one object.
// `origin` names the text in the Error that is thrown.
nlohmann::json parseJson(std::string_view text, std::string_view origin);

// The typed fields of one JSON object. Every complaint is an Error that starts with `where`.
class JsonObject {
 public:
  // For another tool's format, which may have any other keys too.
  JsonObject(const nlohmann::json& value, std::string where);
  JsonObject(const nlohmann::json& value, std::string where, std::initializer_list<std::string_view> knownKeys);

  // Null if the key is absent or its value is null.
  [[nodiscard]] const nlohmann::json* find(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const;
  [[nodiscard]] std::optional<std::string> string(std::string_view key) const;
  [[nodiscard]] std::string requiredString(std::string_view key) const;
  [[nodiscard]] std::optional<int> count(std::string_view key) const;
  [[nodiscard]] bool flag(std::string_view key) const;
  [[nodiscard]] std::vector<std::string> strings(std::string_view key) const;
  [[nodiscard]] std::vector<const nlohmann::json*> array(std::string_view key) const;

  // Accepts the formats from 1 to `newest`.
  void requireVersion(int newest) const;
  [[nodiscard]] const std::string& where() const { return where_; }
  [[noreturn]] void fail(std::string_view complaint) const;

 private:
  const nlohmann::json* value_;
  std::string where_;
};

}  // namespace hipshift
