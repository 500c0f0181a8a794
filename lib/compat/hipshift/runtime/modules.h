// Loads what nvrtcGetPTX gave. Programs treat PTX as text, so that is a code object in hexadecimal. Valid C.
#pragma once

#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

#define HIPSHIFT_CODE_TEXT_START "// hipshift: a code object in hexadecimal\n"

// Null for any other image.
static inline const char* hipshiftDigitsOfCode(const void* image) {
  const size_t length = sizeof HIPSHIFT_CODE_TEXT_START - 1;
  const char* const text = (const char*)image;
  return text && strncmp(text, HIPSHIFT_CODE_TEXT_START, length) == 0 ? text + length : NULL;
}

static inline size_t hipshiftBytesOfCode(const char* digits) { return strspn(digits, "0123456789ABCDEF") / 2; }

static inline void hipshiftDecodeInto(char* code, const char* digits) {
  const size_t bytes = hipshiftBytesOfCode(digits);
  for (size_t at = 0; at < bytes; ++at) {
    const char high = digits[2 * at], low = digits[2 * at + 1];
    code[at] = (char)((high > '9' ? high - 'A' + 10 : high - '0') * 16 + (low > '9' ? low - 'A' + 10 : low - '0'));
  }
}

// To be freed.
static inline char* hipshiftDecodedCode(const char* digits) {
  char* const code = (char*)calloc(hipshiftBytesOfCode(digits) + 1, 1);
  if (code) hipshiftDecodeInto(code, digits);
  return code;
}

// The rest of a file, and a zero after it. To be freed.
static inline char* hipshiftReadWhole(FILE* file, size_t* size) {
  const long end = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  char* const bytes = end >= 0 && fseek(file, 0, SEEK_SET) == 0 ? (char*)calloc((size_t)end + 1, 1) : NULL;
  *size = bytes ? fread(bytes, 1, (size_t)end, file) : 0;
  return bytes;
}

static inline hipError_t hipshiftModuleLoadData(hipModule_t* module, const void* image) {
  const char* const digits = hipshiftDigitsOfCode(image);
  if (!digits) return hipModuleLoadData(module, image);
  char* const code = hipshiftDecodedCode(digits);
  const hipError_t status = code ? hipModuleLoadData(module, code) : hipErrorOutOfMemory;
  free(code);
  return status;
}

// The options steer NVIDIA's assembler, which has nothing to do here. Its logs are left empty.
static inline hipError_t hipshiftModuleLoadDataEx(hipModule_t* module, const void* image, unsigned count,
                                                  hipJitOption* options, void** values) {
  for (unsigned index = 0; options && values && index < count; ++index) {
    const int isLog = options[index] == hipJitOptionInfoLogBuffer || options[index] == hipJitOptionErrorLogBuffer;
    if (isLog && values[index]) *(char*)values[index] = 0;
    if (options[index] == hipJitOptionInfoLogBufferSizeBytes || options[index] == hipJitOptionErrorLogBufferSizeBytes)
      values[index] = NULL;
  }
  return hipshiftModuleLoadData(module, image);
}

static inline hipError_t hipshiftModuleLoad(hipModule_t* module, const char* path) {
  FILE* const file = path ? fopen(path, "rb") : NULL;
  size_t size = 0;
  char* const image = file ? hipshiftReadWhole(file, &size) : NULL;
  if (file) fclose(file);
  const hipError_t status =
      hipshiftDigitsOfCode(image) ? hipshiftModuleLoadData(module, image) : hipModuleLoad(module, path);
  free(image);
  return status;
}

#if HIP_VERSION >= 70200000
// A library may read its code only when a kernel is first asked for, so the bytes are never freed.
static inline hipError_t hipshiftLibraryLoadData(hipLibrary_t* library, const void* image, hipJitOption* options,
                                                 void** values, unsigned count, hipLibraryOption* libraryOptions,
                                                 void** libraryValues, unsigned libraryCount) {
  const char* const digits = hipshiftDigitsOfCode(image);
  return hipLibraryLoadData(library, digits ? hipshiftDecodedCode(digits) : image, options, values, count,
                            libraryOptions, libraryValues, libraryCount);
}
#endif

// NOLINTEND(modernize-use-nullptr)
