// NVTX's marks and ranges on ROCTX. NVTX needs no library at link time and does nothing without a profiler, so ROCTX is
// looked up at run time: it is there when a profiler has loaded it or the program links it.
#pragma once

#include <roctracer/roctx.h>

#pragma weak roctxMarkA
#pragma weak roctxRangePushA
#pragma weak roctxRangePop
#pragma weak roctxRangeStartA
#pragma weak roctxRangeStop

static inline void hipshiftMark(const char* text) {
  if (roctxMarkA) roctxMarkA(text);
}

// Without a profiler NVTX reports -2 for the depth.
static inline int hipshiftRangePush(const char* text) { return roctxRangePushA ? roctxRangePushA(text) : -2; }

static inline int hipshiftRangePop(void) { return roctxRangePop ? roctxRangePop() : -2; }

static inline roctx_range_id_t hipshiftRangeStart(const char* text) {
  return roctxRangeStartA ? roctxRangeStartA(text) : 0;
}

static inline void hipshiftRangeStop(roctx_range_id_t range) {
  if (roctxRangeStop) roctxRangeStop(range);
}

#define roctxMarkA hipshiftMark
#define roctxRangePushA hipshiftRangePush
#define roctxRangePop hipshiftRangePop
#define roctxRangeStartA hipshiftRangeStart
#define roctxRangeStop hipshiftRangeStop

// ROCTX keeps only an event's text.
enum {
  NVTX_VERSION = 3,
  NVTX_COLOR_UNKNOWN = 0,
  NVTX_COLOR_ARGB = 1,
  NVTX_MESSAGE_UNKNOWN = 0,
  NVTX_MESSAGE_TYPE_ASCII = 1
};

typedef struct nvtxEventAttributes_t {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t messageType;
  union {
    const char* ascii;
  } message;
} nvtxEventAttributes_t;

#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

static inline const char* hipshiftEventText(const nvtxEventAttributes_t* event) {
  return event->messageType == NVTX_MESSAGE_TYPE_ASCII ? event->message.ascii : "";
}

static inline void nvtxMarkEx(const nvtxEventAttributes_t* event) { roctxMarkA(hipshiftEventText(event)); }

static inline int nvtxRangePushEx(const nvtxEventAttributes_t* event) {
  return roctxRangePushA(hipshiftEventText(event));
}

static inline roctx_range_id_t nvtxRangeStartEx(const nvtxEventAttributes_t* event) {
  return roctxRangeStartA(hipshiftEventText(event));
}

// ROCTX does not label threads, streams, events or devices.
#define hipshiftIgnoreLabel(object, text) ((void)(object), (void)(text))
