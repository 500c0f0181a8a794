// The driver's arrays, textures and surfaces, which are the runtime's under other descriptions. Valid C.
#pragma once

#include <hipshift/texture/objects.h>

// NOLINTBEGIN(modernize-use-nullptr): C has none

static inline hipChannelFormatDesc hipshiftRuntimeFormat(hipArray_Format format, unsigned channels) {
  hipChannelFormatDesc result = {0, 0, 0, 0, hipChannelFormatKindUnsigned};
  switch (format) {
    case HIP_AD_FORMAT_UNSIGNED_INT8:
    case HIP_AD_FORMAT_SIGNED_INT8: result.x = 8; break;
    case HIP_AD_FORMAT_UNSIGNED_INT16:
    case HIP_AD_FORMAT_SIGNED_INT16:
    case HIP_AD_FORMAT_HALF: result.x = 16; break;
    case HIP_AD_FORMAT_UNSIGNED_INT32:
    case HIP_AD_FORMAT_SIGNED_INT32:
    case HIP_AD_FORMAT_FLOAT: result.x = 32; break;
  }
  if (format >= HIP_AD_FORMAT_SIGNED_INT8) result.f = hipChannelFormatKindSigned;
  if (format >= HIP_AD_FORMAT_HALF) result.f = hipChannelFormatKindFloat;
  if (channels != 1 && channels != 2 && channels != 4) result.x = 0;
  if (channels > 1) result.y = result.x;
  if (channels > 2) result.z = result.w = result.x;
  return result;
}

static inline void hipshiftDriverFormat(hipArray_Format* format, unsigned* channels, const hipChannelFormatDesc* from) {
  const int first = from->f == hipChannelFormatKindSigned ? HIP_AD_FORMAT_SIGNED_INT8 : HIP_AD_FORMAT_UNSIGNED_INT8;
  const hipArray_Format floating = from->x == 16 ? HIP_AD_FORMAT_HALF : HIP_AD_FORMAT_FLOAT;
  *format = from->f == hipChannelFormatKindFloat ? floating : (hipArray_Format)(first + from->x / 16);
  *channels = (unsigned)((from->x + from->y + from->z + from->w) / from->x);
}

// The driver has no status for a format, or for a way of reading it.
static inline hipError_t hipshiftDriverStatus(hipError_t status) {
  return status == cudaErrorInvalidChannelDescriptor || status == cudaErrorInvalidFilterSetting ? hipErrorInvalidValue
                                                                                                : status;
}

static inline hipError_t hipshiftMipmappedArrayCreate(hipMipmappedArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* shape,
                                                      unsigned levelCount) {
  if (!shape) return hipErrorInvalidValue;
  const hipChannelFormatDesc format = hipshiftRuntimeFormat(shape->Format, shape->NumChannels);
  const hipExtent extent = make_hipExtent(shape->Width, shape->Height, shape->Depth);
  return hipshiftDriverStatus(hipshiftMallocMipmappedArray(array, &format, extent, levelCount, shape->Flags));
}

static inline hipError_t hipshiftArray3DCreate(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* shape) {
  if (!shape) return hipErrorInvalidValue;
  const hipChannelFormatDesc format = hipshiftRuntimeFormat(shape->Format, shape->NumChannels);
  const hipExtent extent = make_hipExtent(shape->Width, shape->Height, shape->Depth);
  return hipshiftDriverStatus(hipshiftMalloc3DArray(array, &format, extent, shape->Flags));
}

static inline hipError_t hipshiftArrayCreate(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* shape) {
  if (!shape) return hipErrorInvalidValue;
  const HIP_ARRAY3D_DESCRIPTOR flat = {shape->Width, shape->Height, 0, shape->Format, shape->NumChannels, 0};
  return hipshiftArray3DCreate(array, &flat);
}

static inline hipError_t hipshiftArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR* shape, hipArray_t array) {
  const hipshiftArrayRecord* const record = hipshiftRecordOf(array);
  if (!record) return hipArray3DGetDescriptor(shape, array);
  if (!shape) return hipErrorInvalidValue;
  shape->Width = record->extent.width;
  shape->Height = record->extent.height;
  shape->Depth = record->extent.depth;
  shape->Flags = record->flags;
  hipshiftDriverFormat(&shape->Format, &shape->NumChannels, &record->format);
  return hipSuccess;
}

static inline hipError_t hipshiftArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR* shape, hipArray_t array) {
  const hipshiftArrayRecord* const record = hipshiftRecordOf(array);
  if (!record) return hipArrayGetDescriptor(shape, array);
  if (!shape || record->extent.depth != 0) return hipErrorInvalidValue;
  shape->Width = record->extent.width;
  shape->Height = record->extent.height;
  hipshiftDriverFormat(&shape->Format, &shape->NumChannels, &record->format);
  return hipSuccess;
}

static inline hipResourceDesc hipshiftRuntimeResource(const HIP_RESOURCE_DESC* from) {
  hipResourceDesc to;
  memset(&to, 0, sizeof to);
  to.resType = (hipResourceType)from->resType;
  if (to.resType == hipResourceTypeArray) to.res.array.array = from->res.array.hArray;
  if (to.resType == hipResourceTypeMipmappedArray) to.res.mipmap.mipmap = from->res.mipmap.hMipmappedArray;
  if (to.resType == hipResourceTypeLinear) {
    to.res.linear.devPtr = from->res.linear.devPtr;
    to.res.linear.desc = hipshiftRuntimeFormat(from->res.linear.format, from->res.linear.numChannels);
    to.res.linear.sizeInBytes = from->res.linear.sizeInBytes;
  }
  if (to.resType == hipResourceTypePitch2D) {
    to.res.pitch2D.devPtr = from->res.pitch2D.devPtr;
    to.res.pitch2D.desc = hipshiftRuntimeFormat(from->res.pitch2D.format, from->res.pitch2D.numChannels);
    to.res.pitch2D.width = from->res.pitch2D.width;
    to.res.pitch2D.height = from->res.pitch2D.height;
    to.res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
  }
  return to;
}

static inline hipError_t hipshiftTexObjectGetResourceDesc(HIP_RESOURCE_DESC* to, hipshiftTextureObject_t object) {
  hipResourceDesc from;
  const hipError_t status = to ? hipshiftGetTextureObjectResourceDesc(&from, object) : hipErrorInvalidValue;
  if (status != hipSuccess) return status;
  memset(to, 0, sizeof *to);
  to->resType = (HIPresourcetype)from.resType;
  if (from.resType == hipResourceTypeArray) to->res.array.hArray = from.res.array.array;
  if (from.resType == hipResourceTypeMipmappedArray) to->res.mipmap.hMipmappedArray = from.res.mipmap.mipmap;
  if (from.resType == hipResourceTypeLinear) {
    to->res.linear.devPtr = from.res.linear.devPtr;
    hipshiftDriverFormat(&to->res.linear.format, &to->res.linear.numChannels, &from.res.linear.desc);
    to->res.linear.sizeInBytes = from.res.linear.sizeInBytes;
  }
  if (from.resType == hipResourceTypePitch2D) {
    to->res.pitch2D.devPtr = from.res.pitch2D.devPtr;
    hipshiftDriverFormat(&to->res.pitch2D.format, &to->res.pitch2D.numChannels, &from.res.pitch2D.desc);
    to->res.pitch2D.width = from.res.pitch2D.width;
    to->res.pitch2D.height = from.res.pitch2D.height;
    to->res.pitch2D.pitchInBytes = from.res.pitch2D.pitchInBytes;
  }
  return hipSuccess;
}

static inline hipError_t hipshiftTexObjectCreate(hipshiftTextureObject_t* object, const HIP_RESOURCE_DESC* resource,
                                                 const HIP_TEXTURE_DESC* from, const HIP_RESOURCE_VIEW_DESC* view) {
  if (!object || !resource || !from) return hipErrorInvalidValue;
  *object = 0;
  if (view) return hipshiftRefuseTexture("a resource view");
  const hipResourceDesc texels = hipshiftRuntimeResource(resource);
  hipshiftSampler format;
  memset(&format, 0, sizeof format);
  const hipError_t status = hipshiftSetResource(&format, &texels);
  if (status != hipSuccess) return hipshiftDriverStatus(status);

  hipTextureDesc to;
  memset(&to, 0, sizeof to);
  for (int axis = 0; axis < 3; ++axis) to.addressMode[axis] = (enum hipTextureAddressMode)from->addressMode[axis];
  to.filterMode = (enum hipTextureFilterMode)from->filterMode;
  // The driver reads bytes and shorts as fractions unless it is told not to.
  if (!(from->flags & HIP_TRSF_READ_AS_INTEGER) && !format.isFloat && format.channelBytes < 4)
    to.readMode = hipReadModeNormalizedFloat;
  to.sRGB = (from->flags & HIP_TRSF_SRGB) != 0;
  to.normalizedCoords = (from->flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0;
  memcpy(to.borderColor, from->borderColor, sizeof to.borderColor);
  to.maxAnisotropy = from->maxAnisotropy;
  to.mipmapFilterMode = (enum hipTextureFilterMode)from->mipmapFilterMode;
  to.mipmapLevelBias = from->mipmapLevelBias;
  to.minMipmapLevelClamp = from->minMipmapLevelClamp;
  to.maxMipmapLevelClamp = from->maxMipmapLevelClamp;
  return hipshiftDriverStatus(hipshiftCreateTextureObject(object, &texels, &to, NULL));
}

static inline hipError_t hipshiftTexObjectGetTextureDesc(HIP_TEXTURE_DESC* to, hipshiftTextureObject_t object) {
  hipshiftObjectRecord record;
  const hipError_t status = to ? hipshiftReadObject(&record, object, 0, sizeof record) : hipErrorInvalidValue;
  if (status != hipSuccess) return status;
  const hipTextureDesc* const from = &record.settings;
  memset(to, 0, sizeof *to);
  for (int axis = 0; axis < 3; ++axis) to->addressMode[axis] = (HIPaddress_mode)from->addressMode[axis];
  to->filterMode = (HIPfilter_mode)from->filterMode;
  if (!record.sampler.isFloat && !record.sampler.readsFractions) to->flags |= HIP_TRSF_READ_AS_INTEGER;
  if (from->sRGB) to->flags |= HIP_TRSF_SRGB;
  if (from->normalizedCoords) to->flags |= HIP_TRSF_NORMALIZED_COORDINATES;
  memcpy(to->borderColor, from->borderColor, sizeof to->borderColor);
  to->maxAnisotropy = from->maxAnisotropy;
  to->mipmapFilterMode = (HIPfilter_mode)from->mipmapFilterMode;
  to->mipmapLevelBias = from->mipmapLevelBias;
  to->minMipmapLevelClamp = from->minMipmapLevelClamp;
  to->maxMipmapLevelClamp = from->maxMipmapLevelClamp;
  return hipSuccess;
}

static inline hipError_t hipshiftTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* view,
                                                              hipshiftTextureObject_t object) {
  if (!view || !(object & HIPSHIFT_HANDLE_BIT)) return hipErrorInvalidValue;
  memset(view, 0, sizeof *view);
  return hipSuccess;
}

static inline hipError_t hipshiftSurfObjectCreate(hipshiftSurfaceObject_t* object, const HIP_RESOURCE_DESC* resource) {
  if (!resource) return hipErrorInvalidValue;
  const hipResourceDesc texels = hipshiftRuntimeResource(resource);
  return hipshiftCreateSurfaceObject(object, &texels);
}

// NOLINTEND(modernize-use-nullptr)
