// Makes, describes and destroys texture and surface objects. Valid C.
#pragma once

#include <stdio.h>
#include <string.h>

#include <hipshift/texture/arrays.h>
#include <hipshift/texture/border.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

// What an object points to. The descriptions are kept only to be given back.
typedef struct hipshiftObjectRecord {
  hipshiftSampler sampler;
  hipResourceDesc resource;
  hipTextureDesc settings;
} hipshiftObjectRecord;

// CUDA lets a program destroy an object twice, or one that it never made. Freeing such an address could free other
// memory, so the objects that exist are listed.
typedef struct hipshiftLiveObject {
  struct hipshiftLiveObject* next;
  void* record;
} hipshiftLiveObject;

// NOLINTBEGIN(misc-definitions-in-headers): weak, so that all files share them
__attribute__((weak)) hipshiftLiveObject* hipshiftLiveObjects[251];  // Lists by address, so a prime.
__attribute__((weak)) char hipshiftLiveObjectsLock;
// NOLINTEND(misc-definitions-in-headers)

static inline hipshiftLiveObject** hipshiftLockListFor(const void* record) {
  while (__atomic_test_and_set(&hipshiftLiveObjectsLock, __ATOMIC_ACQUIRE)) continue;
  return &hipshiftLiveObjects[(uintptr_t)record % 251];
}

static inline void hipshiftUnlockLists(void) { __atomic_clear(&hipshiftLiveObjectsLock, __ATOMIC_RELEASE); }

static inline void* hipshiftRecordOfObject(hipshiftTextureObject_t object) {
  return (void*)(uintptr_t)(object ^ HIPSHIFT_HANDLE_BIT);
}

// Many programs ignore a status, so the reason is also printed.
static inline hipError_t hipshiftRefuseTexture(const char* what) {
  fprintf(stderr, "hipshift: a call was refused, since textures and surfaces in software cannot use %s\n", what);
  return hipErrorNotSupported;
}

static inline hipError_t hipshiftSetFormat(hipshiftSampler* sampler, const hipChannelFormatDesc* format) {
  sampler->texelBytes = hipshiftTexelBytes(format);
  sampler->channelBytes = (unsigned)format->x / 8;
  sampler->isSigned = format->f == hipChannelFormatKindSigned;
  sampler->isFloat = format->f == hipChannelFormatKindFloat;
  return sampler->texelBytes ? hipSuccess : cudaErrorInvalidChannelDescriptor;
}

static inline hipError_t hipshiftSetArray(hipshiftSampler* sampler, const void* array, int isMipmapped) {
  const hipshiftArrayRecord* const records = hipshiftRecordOf(array);
  if (!array) return hipErrorInvalidHandle;
  if (!records) return hipshiftRefuseTexture("an array that HIP made, as for OpenGL or external memory");
  sampler->isVolume = (unsigned)hipshiftIsVolume(records->extent, records->flags);
  sampler->levelCount = isMipmapped ? (int)records->levelCount : 1;
  for (int level = 0; level < sampler->levelCount; ++level) sampler->levels[level] = records[level].image;
  // A very wide image with levels has one more bit for its coordinates than one without.
  if (isMipmapped && hipshiftLongestSide(records->extent, records->flags) > 16384) sampler->levels[0].planeBits = 23;
  return hipshiftSetFormat(sampler, &records->format);
}

static inline hipError_t hipshiftSetMemory(hipshiftSampler* sampler, void* texels, size_t pitch, hipExtent extent) {
  if (!texels || ((uintptr_t)texels | pitch) % sampler->texelBytes) return hipErrorInvalidValue;
  sampler->levelCount = 1;
  sampler->levels[0] = hipshiftImageAt(texels, pitch, extent, 0);
  return hipSuccess;
}

static inline hipError_t hipshiftSetResource(hipshiftSampler* sampler, const hipResourceDesc* resource) {
  if (resource->resType == hipResourceTypeArray) return hipshiftSetArray(sampler, resource->res.array.array, 0);
  if (resource->resType == hipResourceTypeMipmappedArray)
    return hipshiftSetArray(sampler, resource->res.mipmap.mipmap, 1);
  sampler->isBuffer = resource->resType == hipResourceTypeLinear;
  if (!sampler->isBuffer && resource->resType != hipResourceTypePitch2D) return hipErrorInvalidValue;
  const hipError_t status =
      hipshiftSetFormat(sampler, sampler->isBuffer ? &resource->res.linear.desc : &resource->res.pitch2D.desc);
  if (status != hipSuccess) return status;
  if (sampler->isBuffer) {
    const size_t count = resource->res.linear.sizeInBytes / sampler->texelBytes;
    if (count > INT32_MAX) return hipErrorInvalidValue;
    return hipshiftSetMemory(sampler, resource->res.linear.devPtr, 0, make_hipExtent(count, 0, 0));
  }
  const hipExtent extent = make_hipExtent(resource->res.pitch2D.width, resource->res.pitch2D.height, 0);
  const size_t pitch = resource->res.pitch2D.pitchInBytes;
  if (!hipshiftIsArrayShape(extent, 0) || extent.height == 0 || extent.width * sampler->texelBytes > pitch)
    return hipErrorInvalidValue;
  return hipshiftSetMemory(sampler, resource->res.pitch2D.devPtr, pitch, extent);
}

static inline int hipshiftLevelIn256ths(float level) {
  if (level > -32 && level < 32) return (int)(level * 256);
  return level > 0 ? 32 * 256 : level < 0 ? -32 * 256 : 0;
}

static inline int hipshiftIsPlain(const hipshiftSampler* sampler) {
  const int converts = sampler->readsFractions || (sampler->isFloat && sampler->channelBytes == 2);
  const int hasBorder =
      sampler->addressModes[0] == hipAddressModeBorder || sampler->addressModes[1] == hipAddressModeBorder;
  return !converts && !hasBorder && !sampler->isBuffer && !sampler->isVolume && !sampler->hasNormalizedCoordinates &&
         !sampler->blendsTexels;
}

static inline hipError_t hipshiftSetReading(hipshiftSampler* sampler, const hipTextureDesc* settings, int isMipmapped) {
  sampler->readsFractions = settings->readMode == hipReadModeNormalizedFloat;
  const int fitsFractions = !sampler->isFloat && sampler->channelBytes < 4;
  const int givesFloats = sampler->isFloat || (sampler->readsFractions && fitsFractions);
  if (settings->filterMode == hipFilterModeLinear && !givesFloats) return cudaErrorInvalidFilterSetting;
  if (sampler->readsFractions && !fitsFractions) return cudaErrorInvalidNormSetting;
  sampler->blendsTexels = settings->filterMode == hipFilterModeLinear;
  sampler->blendsLevels = isMipmapped && settings->mipmapFilterMode == hipFilterModeLinear;
  if (sampler->blendsLevels && !givesFloats) return hipshiftRefuseTexture("a blend of two levels of integers");
  if (settings->sRGB && sampler->readsFractions && sampler->channelBytes == 1 && !sampler->isSigned)
    hipshiftSetSrgb(sampler);

  sampler->hasNormalizedCoordinates = settings->normalizedCoords || isMipmapped;
  for (int axis = 0; axis < 3; ++axis) sampler->addressModes[axis] = (unsigned)settings->addressMode[axis];
  sampler->levelBias = hipshiftLevelIn256ths(settings->mipmapLevelBias);
  sampler->lowestLevel = hipshiftLevelIn256ths(settings->minMipmapLevelClamp);
  sampler->highestLevel = hipshiftLevelIn256ths(settings->maxMipmapLevelClamp);
  hipshiftSetBorder(sampler, settings->borderColor);
  sampler->plainBytes = hipshiftIsPlain(sampler) ? sampler->texelBytes : 0;
  return hipSuccess;
}

static inline hipError_t hipshiftPublishObject(hipshiftTextureObject_t* object, const hipshiftObjectRecord* record) {
  hipshiftLiveObject* const live = (hipshiftLiveObject*)calloc(1, sizeof(hipshiftLiveObject));
  if (!live) return hipErrorOutOfMemory;
  hipError_t status = hipMalloc(&live->record, sizeof *record);
  if (status == hipSuccess) status = hipMemcpy(live->record, record, sizeof *record, hipMemcpyHostToDevice);
  if (status != hipSuccess) {
    (void)hipFree(live->record);
    free(live);
    return status;
  }
  *object = (uintptr_t)live->record ^ HIPSHIFT_HANDLE_BIT;
  hipshiftLiveObject** const list = hipshiftLockListFor(live->record);
  live->next = *list;
  *list = live;
  hipshiftUnlockLists();
  return hipSuccess;
}

static inline hipError_t hipshiftCreateTextureObject(hipshiftTextureObject_t* object, const hipResourceDesc* resource,
                                                     const hipTextureDesc* settings,
                                                     const struct hipResourceViewDesc* view) {
  if (!object || !resource || !settings) return hipErrorInvalidValue;
  *object = 0;
  if (view) return hipshiftRefuseTexture("a resource view");
  hipshiftObjectRecord record;
  memset(&record, 0, sizeof record);
  record.resource = *resource;
  record.settings = *settings;
  hipError_t status = hipshiftSetResource(&record.sampler, resource);
  if (status == hipSuccess)
    status = hipshiftSetReading(&record.sampler, settings, resource->resType == hipResourceTypeMipmappedArray);
  return status == hipSuccess ? hipshiftPublishObject(object, &record) : status;
}

static inline hipError_t hipshiftCreateSurfaceObject(hipshiftSurfaceObject_t* object, const hipResourceDesc* resource) {
  hipTextureDesc plain;
  memset(&plain, 0, sizeof plain);
  if (!resource || resource->resType != hipResourceTypeArray) return hipErrorInvalidValue;
  return hipshiftCreateTextureObject(object, resource, &plain, NULL);
}

static inline hipError_t hipshiftDestroyTextureObject(hipshiftTextureObject_t object) {
  void* const record = hipshiftRecordOfObject(object);
  hipshiftLiveObject** link = hipshiftLockListFor(record);
  while (*link && (*link)->record != record) link = &(*link)->next;
  hipshiftLiveObject* const live = *link;
  if (live) *link = live->next;
  hipshiftUnlockLists();
  if (!live) return hipSuccess;
  free(live);
  return hipFree(record);
}

static inline hipError_t hipshiftDestroySurfaceObject(hipshiftSurfaceObject_t object) {
  return hipshiftDestroyTextureObject(object);
}

static inline hipError_t hipshiftReadObject(void* to, hipshiftTextureObject_t object, size_t offset, size_t bytes) {
  if (!to || !(object & HIPSHIFT_HANDLE_BIT)) return hipErrorInvalidValue;
  return hipMemcpy(to, (char*)hipshiftRecordOfObject(object) + offset, bytes, hipMemcpyDeviceToHost);
}

static inline hipError_t hipshiftGetTextureObjectResourceDesc(hipResourceDesc* resource,
                                                              hipshiftTextureObject_t object) {
  return hipshiftReadObject(resource, object, offsetof(hipshiftObjectRecord, resource), sizeof *resource);
}

static inline hipError_t hipshiftGetSurfaceObjectResourceDesc(hipResourceDesc* resource,
                                                              hipshiftSurfaceObject_t object) {
  return hipshiftGetTextureObjectResourceDesc(resource, object);
}

static inline hipError_t hipshiftGetTextureObjectTextureDesc(hipTextureDesc* settings, hipshiftTextureObject_t object) {
  return hipshiftReadObject(settings, object, offsetof(hipshiftObjectRecord, settings), sizeof *settings);
}

// No object has a view, and CUDA then gives zeros.
static inline hipError_t hipshiftGetTextureObjectResourceViewDesc(struct hipResourceViewDesc* view,
                                                                  hipshiftTextureObject_t object) {
  if (!view || !(object & HIPSHIFT_HANDLE_BIT)) return hipErrorInvalidValue;
  memset(view, 0, sizeof *view);
  return hipSuccess;
}

// NOLINTEND(modernize-use-nullptr)
