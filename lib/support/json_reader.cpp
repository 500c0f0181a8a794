#include "support/json_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "support/encoding.h"
#include "support/error.h"

namespace hipshift {
namespace {

constexpr int kDeepestNesting = 64;

// Blanks each comma that only a closing bracket follows, so that positions in messages stay true.
void blankTrailingCommas(std::string& text) {
  size_t comma = std::string::npos;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (rest.starts_with("//")) {
      at = std::min(text.find('\n', at), text.size());
    } else if (rest.starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if (std::isspace(static_cast<unsigned char>(rest[0])) == 0) {
      if ((rest[0] == '}' || rest[0] == ']') && comma != std::string::npos) text[comma] = ' ';
      comma = rest[0] == ',' ? at : std::string::npos;
      if (rest[0] != '"') continue;
      for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
    }
  }
}

}  // namespace

nlohmann::json parseJson(std::string_view text, std::string_view origin) {
  std::string cleaned(looksLikeUtf16(text) ? utf16ToUtf8(text).value_or("") : text);
  blankTrailingCommas(cleaned);
  // A pass of its own, since the library's parser with a callback is quadratic in the length of an array.
  struct KeyChecker : nlohmann::json_sax<nlohmann::json> {
    std::string_view origin;
    std::vector<std::set<std::string>> keys;
    bool enter() {
      if (keys.size() > kDeepestNesting) throw Error(fmt::format("{}: nested too deeply", origin));
      keys.emplace_back();
      return true;
    }
    bool leave() {
      keys.pop_back();
      return true;
    }
    bool key(string_t& name) override {
      if (!keys.back().insert(name).second) throw Error(fmt::format("{}: the key \"{}\" stands twice", origin, name));
      return true;
    }
    bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
      const std::string_view message = error.what();
      throw Error(fmt::format("{}: {}", origin, message.substr(message.find("] ") + 2)));
    }
    bool start_object(size_t) override { return enter(); }
    bool end_object() override { return leave(); }
    bool start_array(size_t) override { return enter(); }
    bool end_array() override { return leave(); }
    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
  } checker;
  checker.origin = origin;
  nlohmann::json::sax_parse(cleaned, &checker, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/true);
  return nlohmann::json::parse(cleaned, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

JsonObject::JsonObject(const nlohmann::json& value, std::string where) : value_(&value), where_(std::move(where)) {
  if (!value.is_object()) fail("expected an object");
}

JsonObject::JsonObject(const nlohmann::json& value, std::string where,
                       std::initializer_list<std::string_view> knownKeys)
    : JsonObject(value, std::move(where)) {
  for (const auto& item : value.items()) {
    if (std::ranges::find(knownKeys, item.key()) != knownKeys.end()) continue;
    fail(fmt::format("unknown key \"{}\"; the keys are {}", item.key(), fmt::join(knownKeys, ", ")));
  }
}

void JsonObject::fail(std::string_view complaint) const { throw Error(fmt::format("{}: {}", where_, complaint)); }

bool JsonObject::has(std::string_view key) const { return value_->contains(key); }

const nlohmann::json* JsonObject::find(std::string_view key) const {
  const auto found = value_->find(key);
  return found == value_->end() || found->is_null() ? nullptr : &*found;
}

std::optional<std::string> JsonObject::string(std::string_view key) const {
  const nlohmann::json* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) fail(fmt::format("\"{}\" must be a string", key));
  return value->get<std::string>();
}

std::string JsonObject::requiredString(std::string_view key) const {
  std::string value = string(key).value_or("");
  if (value.empty()) fail(fmt::format("\"{}\" is missing", key));
  return value;
}

std::optional<int> JsonObject::count(std::string_view key) const {
  const nlohmann::json* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (!value->is_number_unsigned() || value->get<uint64_t>() > std::numeric_limits<int>::max()) {
    fail(fmt::format("\"{}\" must be a whole number", key));
  }
  return value->get<int>();
}

bool JsonObject::flag(std::string_view key) const {
  const nlohmann::json* value = find(key);
  if (value != nullptr && !value->is_boolean()) fail(fmt::format("\"{}\" must be true or false", key));
  return value != nullptr && value->get<bool>();
}

std::vector<const nlohmann::json*> JsonObject::array(std::string_view key) const {
  std::vector<const nlohmann::json*> items;
  const nlohmann::json* value = find(key);
  if (value == nullptr) return items;
  if (!value->is_array()) fail(fmt::format("\"{}\" must be an array", key));
  for (const nlohmann::json& item : *value) items.push_back(&item);
  return items;
}

std::vector<std::string> JsonObject::strings(std::string_view key) const {
  std::vector<std::string> result;
  for (const nlohmann::json* item : array(key)) {
    if (!item->is_string()) fail(fmt::format("\"{}\" must be an array of strings", key));
    result.push_back(item->get<std::string>());
  }
  return result;
}

void JsonObject::requireVersion(int newest) const {
  const int version = count("version").value_or(0);
  if (version == 0) fail(fmt::format("\"version\" is missing; the current format is {}", newest));
  if (version > newest) fail(fmt::format("format version {} needs a newer hipshift", version));
}

}  // namespace hipshift
