// What a translated program asks of `hipshift rtc`, and the answer. <hipshift/libraries/rtc.h> is the other end.
//
// Both are lists of records: a key and a value, each ended by a zero byte.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift::rtc {

struct NamedText {
  std::string name;
  std::string text;
};

struct Job {
  NamedText source;
  std::vector<NamedText> headers;
  std::vector<std::string> expressions;  // whose lowered names are wanted
  std::vector<std::string> options;      // NVRTC's
  std::string target;                    // empty if the program found no GPU
  int cudaArch = 0;                      // of the program's virtual device, like cudaVersion
  int cudaVersion = 0;
  bool hasWholeWaves = false;
  bool isSimulated = false;
};

// NVRTC's numbers, which are hipRTC's too.
enum class Status : uint8_t { Success = 0, InvalidOption = 5, Compilation = 6, InternalError = 11 };

struct Answer {
  Status status = Status::Success;
  std::string log;
  std::string warnings;            // of the translation; the log has them too
  std::vector<NamedText> lowered;  // by expression
  std::string code;
};

Job readJob(std::string_view records);
std::string recordsOf(const Answer& answer);

}  // namespace hipshift::rtc
