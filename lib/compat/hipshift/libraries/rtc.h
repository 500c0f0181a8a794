// NVRTC's calls. A program's source is CUDA, so the hipshift command translates and compiles it when it is asked for.
// The statuses are hipRTC's, whose library is not needed. Valid C.
#pragma once

#define HIPSHIFT_HAS_RTC

#include <hip/hiprtc.h>
#include <hipshift/libraries/rtc_process.h>
#include <hipshift/virtual_device.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

// Not hipRTC's type, so that a program cannot reach the functions that would compile it untranslated.
typedef struct hipshiftRtcProgramRecord {
  hipshiftRecords source;
  hipshiftRecords answer;  // of the last compile
}* hipshiftRtcProgram;

static inline const char* hipshiftRtcGetErrorString(hiprtcResult result) {
  static const char* const names[] = {"NVRTC_SUCCESS",
                                      "NVRTC_ERROR_OUT_OF_MEMORY",
                                      "NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
                                      "NVRTC_ERROR_INVALID_INPUT",
                                      "NVRTC_ERROR_INVALID_PROGRAM",
                                      "NVRTC_ERROR_INVALID_OPTION",
                                      "NVRTC_ERROR_COMPILATION",
                                      "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
                                      "NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
                                      "NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
                                      "NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
                                      "NVRTC_ERROR_INTERNAL_ERROR"};
  return (size_t)result < sizeof names / sizeof *names ? names[result] : "NVRTC_ERROR unknown";
}

static inline hiprtcResult hipshiftRtcVersion(int* major, int* minor) {
  if (!major || !minor) return HIPRTC_ERROR_INVALID_INPUT;
  *major = HIPSHIFT_CUDA_MAJOR;
  *minor = HIPSHIFT_CUDA_MINOR;
  return HIPRTC_SUCCESS;
}

// Only the virtual device, so that a program which picks the best of these picks that.
static inline hiprtcResult hipshiftRtcGetNumSupportedArchs(int* count) {
  if (count) *count = 1;
  return count ? HIPRTC_SUCCESS : HIPRTC_ERROR_INVALID_INPUT;
}

static inline hiprtcResult hipshiftRtcGetSupportedArchs(int* archs) {
  if (archs) *archs = HIPSHIFT_VIRTUAL_ARCH / 10;
  return archs ? HIPRTC_SUCCESS : HIPRTC_ERROR_INVALID_INPUT;
}

static inline hiprtcResult hipshiftRtcDestroyProgram(hipshiftRtcProgram* program) {
  if (!program || !*program) return HIPRTC_ERROR_INVALID_PROGRAM;
  free((*program)->source.bytes);
  free((*program)->answer.bytes);
  free(*program);
  *program = NULL;
  return HIPRTC_SUCCESS;
}

static inline hiprtcResult hipshiftRtcCreateProgram(hipshiftRtcProgram* program, const char* source, const char* name,
                                                    int headerCount, const char* const* headers,
                                                    const char* const* headerNames) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!source || headerCount < 0) return HIPRTC_ERROR_INVALID_INPUT;
  for (int index = 0; index < headerCount; ++index) {
    if (!headers || !headerNames || !headers[index] || !headerNames[index]) return HIPRTC_ERROR_INVALID_INPUT;
  }
  *program = (hipshiftRtcProgram)calloc(1, sizeof **program);
  if (!*program) return HIPRTC_ERROR_OUT_OF_MEMORY;
  hipshiftRecords* const records = &(*program)->source;
  hipshiftAddRecord(records, "name", name && *name ? name : "default_program");
  hipshiftAddRecord(records, "source", source);
  for (int index = 0; index < headerCount; ++index) {
    hipshiftAddRecord(records, "header name", headerNames[index]);
    hipshiftAddRecord(records, "header", headers[index]);
  }
  return records->isIncomplete ? HIPRTC_ERROR_OUT_OF_MEMORY : HIPRTC_SUCCESS;
}

// Null until a compile has succeeded.
static inline const char* hipshiftRtcCodeOf(hipshiftRtcProgram program) {
  return program ? hipshiftFindRecord(&program->answer, "code", NULL) : NULL;
}

static inline hiprtcResult hipshiftRtcAddNameExpression(hipshiftRtcProgram program, const char* expression) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!expression) return HIPRTC_ERROR_INVALID_INPUT;
  if (hipshiftRtcCodeOf(program)) return HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
  hipshiftAddRecord(&program->source, "expression", expression);
  return program->source.isIncomplete ? HIPRTC_ERROR_OUT_OF_MEMORY : HIPRTC_SUCCESS;
}

static inline void hipshiftRtcDescribeDevice(hipshiftRecords* request) {
  char number[16];
  snprintf(number, sizeof number, "%d", HIPSHIFT_VIRTUAL_ARCH);
  hipshiftAddRecord(request, "cuda arch", number);
  snprintf(number, sizeof number, "%d", HIPSHIFT_CUDA_VERSION);
  hipshiftAddRecord(request, "cuda version", number);
  if (hipshiftSimCommand) hipshiftAddRecord(request, "simulated", "");
  int device = 0;
  hipDeviceProp_t properties;
  if (hipGetDevice(&device) == hipSuccess && hipGetDeviceProperties(&properties, device) == hipSuccess)
    hipshiftAddRecord(request, "target", properties.gcnArchName);
}

static inline hiprtcResult hipshiftRtcAsk(hipshiftRtcProgram program, const hipshiftRecords* request) {
  const char* const command = hipshiftCommand();
  const char* const reason = hipshiftAskRtc(command, request, &program->answer);
  if (reason) {
    char log[1024];
    snprintf(log, sizeof log,
             "hipshift: NVRTC's source is translated at run time, but %.600s cannot be run: %s. Put hipshift on the "
             "PATH, or name it in HIPSHIFT_EXECUTABLE\n",
             command, reason);
    hipshiftAddRecord(&program->answer, "log", log);
  }
  const char* const status = hipshiftFindRecord(&program->answer, "status", NULL);
  const hiprtcResult result = status ? (hiprtcResult)strtol(status, NULL, 10) : HIPRTC_ERROR_INTERNAL_ERROR;
  // Few programs show the log of a compile that succeeded, or expect their installation to be at fault.
  const char* const message =
      hipshiftFindRecord(&program->answer, result == HIPRTC_ERROR_INTERNAL_ERROR ? "log" : "warnings", NULL);
  if (message) fputs(message, stderr);
  return result;
}

static inline hiprtcResult hipshiftRtcCompileFor(const char* warp, hipshiftRtcProgram program, int optionCount,
                                                 const char* const* options) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  for (int index = 0; index < optionCount; ++index) {
    if (!options || !options[index]) return HIPRTC_ERROR_INVALID_INPUT;
  }
  hipshiftRecords request = program->source;
  request.bytes = (char*)malloc(request.size);
  if (!request.bytes) return HIPRTC_ERROR_OUT_OF_MEMORY;
  memcpy(request.bytes, program->source.bytes, request.size);
  for (int index = 0; index < optionCount; ++index) hipshiftAddRecord(&request, "option", options[index]);
  hipshiftAddRecord(&request, "warp", warp);
  hipshiftRtcDescribeDevice(&request);
  free(program->answer.bytes);
  memset(&program->answer, 0, sizeof program->answer);
  const hiprtcResult result = request.isIncomplete ? HIPRTC_ERROR_OUT_OF_MEMORY : hipshiftRtcAsk(program, &request);
  free(request.bytes);
  return result;
}

static inline hiprtcResult hipshiftRtcCompileProgram(hipshiftRtcProgram program, int optionCount,
                                                     const char* const* options) {
  return hipshiftRtcCompileFor("32", program, optionCount, options);
}

// For a program that keeps whole waves.
static inline hiprtcResult hipshiftRtcCompileInWaves(hipshiftRtcProgram program, int optionCount,
                                                     const char* const* options) {
  return hipshiftRtcCompileFor("native", program, optionCount, options);
}

// Either of `text` and `size` is asked for. A text that is not there yet is empty.
static inline hiprtcResult hipshiftRtcGetText(hipshiftRtcProgram program, const char* key, char* text, size_t* size) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!text && !size) return HIPRTC_ERROR_INVALID_INPUT;
  const char* value = hipshiftFindRecord(&program->answer, key, NULL);
  if (!value) value = "";
  if (size) *size = strlen(value) + 1;
  if (text) memcpy(text, value, strlen(value) + 1);
  return HIPRTC_SUCCESS;
}

static inline hiprtcResult hipshiftRtcGetProgramLogSize(hipshiftRtcProgram program, size_t* size) {
  return hipshiftRtcGetText(program, "log", NULL, size);
}

static inline hiprtcResult hipshiftRtcGetProgramLog(hipshiftRtcProgram program, char* log) {
  return hipshiftRtcGetText(program, "log", log, NULL);
}

static inline hiprtcResult hipshiftRtcGetPTXSize(hipshiftRtcProgram program, size_t* size) {
  return hipshiftRtcGetText(program, "code", NULL, size);
}

static inline hiprtcResult hipshiftRtcGetPTX(hipshiftRtcProgram program, char* text) {
  return hipshiftRtcGetText(program, "code", text, NULL);
}

static inline hiprtcResult hipshiftRtcGetCUBINSize(hipshiftRtcProgram program, size_t* size) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  const char* const digits = hipshiftDigitsOfCode(hipshiftRtcCodeOf(program));
  if (size) *size = digits ? hipshiftBytesOfCode(digits) : 0;
  return size ? HIPRTC_SUCCESS : HIPRTC_ERROR_INVALID_INPUT;
}

static inline hiprtcResult hipshiftRtcGetCUBIN(hipshiftRtcProgram program, char* code) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  const char* const digits = hipshiftDigitsOfCode(hipshiftRtcCodeOf(program));
  if (code && digits) hipshiftDecodeInto(code, digits);
  return code ? HIPRTC_SUCCESS : HIPRTC_ERROR_INVALID_INPUT;
}

static inline hiprtcResult hipshiftRtcGetLoweredName(hipshiftRtcProgram program, const char* expression,
                                                     const char** lowered) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!expression || !lowered) return HIPRTC_ERROR_INVALID_INPUT;
  if (!hipshiftRtcCodeOf(program)) return HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
  const char* known = hipshiftFindRecord(&program->answer, "expression", NULL);
  while (known && strcmp(known, expression) != 0) known = hipshiftFindRecord(&program->answer, "expression", known);
  if (known) *lowered = hipshiftFindRecord(&program->answer, "lowered", known);
  return known ? HIPRTC_SUCCESS : HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
}

// NOLINTEND(modernize-use-nullptr)
