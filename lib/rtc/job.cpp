#include "rtc/job.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "support/error.h"

namespace hipshift::rtc {
namespace {

// As in <hipshift/runtime/modules.h>.
constexpr const char* kTextStart = "// hipshift: a code object in hexadecimal\n";

void take(llvm::StringRef key, llvm::StringRef value, Job& job) {
  if (key == "name") {
    job.source.name = value;
  } else if (key == "source") {
    job.source.text = value;
  } else if (key == "header name") {
    job.headers.push_back({value.str()});
  } else if (key == "header" && !job.headers.empty()) {
    job.headers.back().text = value;
  } else if (key == "expression") {
    job.expressions.push_back(value.str());
  } else if (key == "option") {
    job.options.push_back(value.str());
  } else if (key == "target") {
    job.target = value.split(':').first;  // code that names no features loads with any
  } else if (key == "cuda arch") {
    value.getAsInteger(10, job.cudaArch);
  } else if (key == "cuda version") {
    value.getAsInteger(10, job.cudaVersion);
  } else if (key == "warp") {
    job.hasWholeWaves = value == "native";
  } else if (key == "simulated") {
    job.isSimulated = true;
  } else {
    throw Error("this hipshift does not know the request `" + key.str() + "`; use the one that translated the program");
  }
}

}  // namespace

Job readJob(std::string_view records) {
  Job job;
  for (llvm::StringRef rest = records; !rest.empty();) {
    const auto [key, afterKey] = rest.split('\0');
    const auto [value, afterValue] = afterKey.split('\0');
    take(key, value, job);
    rest = afterValue;
  }
  if (job.cudaArch == 0 || job.cudaVersion == 0) throw Error("rtc takes its request from a translated program");
  return job;
}

std::string recordsOf(const Answer& answer) {
  std::string records;
  const auto add = [&](std::string_view key, std::string value) {
    std::ranges::replace(value, '\0', '?');
    records.append(key).append(1, '\0').append(value).append(1, '\0');
  };
  add("log", answer.log);
  add("warnings", answer.warnings);
  for (const auto& [expression, name] : answer.lowered) {
    add("expression", expression);
    add("lowered", name);
  }
  if (answer.status == Status::Success) add("code", kTextStart + llvm::toHex(answer.code));
  // Last, so that an answer that was cut short has none.
  add("status", std::to_string(static_cast<int>(answer.status)));
  return records;
}

}  // namespace hipshift::rtc
