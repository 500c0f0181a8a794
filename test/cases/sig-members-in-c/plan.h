#pragma once
#include <cublas_v2.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  int size;
  cublasOperation_t left, right;
} Plan;

static inline int codeOf(cublasOperation_t operation) { return operation; }

Plan planFor(int transposes);
void report(void);

#ifdef __cplusplus
}
#endif
