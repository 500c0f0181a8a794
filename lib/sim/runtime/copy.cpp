// Copying and filling memory.
#include <cstring>

#include "sim/machine/memory.h"
#include "sim/machine/written.h"
#include "sim/runtime/api.h"
#include "sim/runtime/registry.h"

namespace hipshift::sim {
namespace {

// Memory that the runtime does not know is the host's, and is taken on trust where the host's may stand.
bool fits(const void* pointer, std::size_t bytes, bool mustBeOnDevice) {
  const auto allocation = findAllocation(pointer);
  if (!allocation) return pointer != nullptr && !mustBeOnDevice;
  return bytes <= allocation->size - (static_cast<const std::byte*>(pointer) - allocation->base);
}

std::byte* rowOf(const hipPitchedPtr& memory, const hipPos& origin, std::size_t row, std::size_t slice) {
  return static_cast<std::byte*>(memory.ptr) + ((origin.z + slice) * memory.ysize + origin.y + row) * memory.pitch +
         origin.x;
}

bool boxFits(const hipPitchedPtr& memory, const hipPos& origin, const hipExtent& extent, bool mustBeOnDevice) {
  const std::byte* first = rowOf(memory, origin, 0, 0);
  return fits(first, rowOf(memory, origin, extent.height - 1, extent.depth - 1) - first + extent.width, mustBeOnDevice);
}

hipMemcpy3DParms rectangle(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                           hipMemcpyKind kind) {
  hipMemcpy3DParms box{};
  box.dstPtr = {to, toPitch, width, height};
  box.srcPtr = {const_cast<void*>(from), fromPitch, width, height};
  box.extent = {width, height, 1};
  box.kind = kind;
  return box;
}

Work driverCopyWork(const hip_Memcpy2D* copy) {
  if (copy == nullptr) return hipErrorInvalidValue;
  hipMemcpy3DParms box =
      rectangle(copy->dstMemoryType == hipMemoryTypeHost ? copy->dstHost : copy->dstDevice, copy->dstPitch,
                copy->srcMemoryType == hipMemoryTypeHost ? copy->srcHost : copy->srcDevice, copy->srcPitch,
                copy->WidthInBytes, copy->Height, hipMemcpyDefault);
  box.dstPos = {copy->dstXInBytes, copy->dstY, 0};
  box.srcPos = {copy->srcXInBytes, copy->srcY, 0};
  return copyWork(box);
}

Work fillWork(void* to, unsigned value, unsigned elementSize, size_t count) {
  return sim::fillWork({to, elementSize, 1, count * elementSize, value, count});
}

Work withSymbol(const void* symbol, std::size_t bytes, std::size_t offset, const auto& copy) {
  const std::span<std::byte> variable = findVariable(symbol);
  if (variable.empty()) return hipErrorInvalidSymbol;
  if (offset > variable.size() || bytes > variable.size() - offset) return hipErrorInvalidValue;
  return copy(variable.data() + offset);
}

}  // namespace

Work copyWork(const hipMemcpy3DParms& box) {
  if (box.kind > hipMemcpyDefault && box.kind != hipMemcpyDeviceToDeviceNoCU) return hipErrorInvalidMemcpyDirection;
  if (box.extent.width == 0 || box.extent.height == 0 || box.extent.depth == 0) return {hipGraphNodeTypeMemcpy, [] {}};
  if (box.extent.width > box.dstPtr.pitch || box.extent.width > box.srcPtr.pitch) return hipErrorInvalidPitchValue;
  const bool within = box.kind == hipMemcpyDeviceToDevice;
  if (!boxFits(box.dstPtr, box.dstPos, box.extent, within || box.kind == hipMemcpyHostToDevice) ||
      !boxFits(box.srcPtr, box.srcPos, box.extent, within || box.kind == hipMemcpyDeviceToHost)) {
    return hipErrorInvalidValue;
  }
  Work work{hipGraphNodeTypeMemcpy, [box] {
              for (std::size_t slice = 0; slice < box.extent.depth; ++slice) {
                for (std::size_t row = 0; row < box.extent.height; ++row) {
                  const std::byte* to = rowOf(box.dstPtr, box.dstPos, row, slice);
                  const std::byte* from = rowOf(box.srcPtr, box.srcPos, row, slice);
                  copyStates(statesAt(to), statesAt(from), box.extent.width);
                  std::memmove(storageAt(to), storageAt(from), box.extent.width);
                }
              }
            }};
  work.blocksHost = !findAllocation(box.dstPtr.ptr) || !findAllocation(box.srcPtr.ptr);
  return work;
}

Work copyWork(void* to, const void* from, std::size_t bytes, hipMemcpyKind kind) {
  return copyWork(rectangle(to, bytes, from, bytes, bytes, 1, kind));
}

Work fillWork(const hipMemsetParams& fill) {
  if (fill.elementSize != 1 && fill.elementSize != 2 && fill.elementSize != 4) return hipErrorInvalidValue;
  if (fill.width == 0 || fill.height == 0) return {hipGraphNodeTypeMemset, [] {}};
  const std::size_t rowBytes = fill.width * fill.elementSize;
  if (fill.height > 1 && rowBytes > fill.pitch) return hipErrorInvalidValue;
  if (!fits(fill.dst, ((fill.height - 1) * fill.pitch) + rowBytes, true)) return hipErrorInvalidValue;
  return {hipGraphNodeTypeMemset, [fill, rowBytes] {
            for (std::size_t row = 0; row < fill.height; ++row) {
              const std::byte* address = static_cast<std::byte*>(fill.dst) + (row * fill.pitch);
              markWritten(statesAt(address), rowBytes);
              std::byte* start = storageAt(address);
              std::memcpy(start, &fill.value, fill.elementSize);
              for (std::size_t done = fill.elementSize; done < rowBytes; done *= 2) {
                std::memcpy(start + done, start, std::min(done, rowBytes - done));
              }
            }
          }};
}

Work copyToSymbolWork(const void* symbol, const void* from, std::size_t bytes, std::size_t offset, hipMemcpyKind kind) {
  if (kind == hipMemcpyDeviceToHost || kind == hipMemcpyHostToHost) return hipErrorInvalidMemcpyDirection;
  return withSymbol(symbol, bytes, offset, [&](void* variable) { return copyWork(variable, from, bytes, kind); });
}

Work copyFromSymbolWork(void* to, const void* symbol, std::size_t bytes, std::size_t offset, hipMemcpyKind kind) {
  if (kind == hipMemcpyHostToDevice || kind == hipMemcpyHostToHost) return hipErrorInvalidMemcpyDirection;
  return withSymbol(symbol, bytes, offset, [&](void* variable) { return copyWork(to, variable, bytes, kind); });
}

}  // namespace hipshift::sim

using namespace hipshift::sim;

// ROCm 7 added the const.
using HostSource = std::conditional_t<(HIP_VERSION_MAJOR >= 7), const void*, void*>;

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return runNow(copyWork(to, from, bytes, kind));
}
hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return submit(stream, copyWork(to, from, bytes, kind));
}
hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return thenWait(hipMemcpyAsync(to, from, bytes, kind, stream), stream);
}
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, HostSource from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyHostToDevice);
}
hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost);
}
hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToDevice);
}
hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, HostSource from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyHostToDevice, stream);
}
hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream);
}
hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream);
}
hipError_t hipMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice, size_t bytes,
                              hipStream_t stream) {
  if (!isDevice(toDevice) || !isDevice(fromDevice)) return report(hipErrorInvalidDevice);
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream);
}
hipError_t hipMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  return thenWait(hipMemcpyPeerAsync(to, toDevice, from, fromDevice, bytes, nullptr));
}

hipError_t hipMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                            hipMemcpyKind kind, hipStream_t stream) {
  return submit(stream, copyWork(rectangle(to, toPitch, from, fromPitch, width, height, kind)));
}
hipError_t hipMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                       hipMemcpyKind kind) {
  return thenWait(hipMemcpy2DAsync(to, toPitch, from, fromPitch, width, height, kind, nullptr));
}
hipError_t hipMemcpyParam2D(const hip_Memcpy2D* copy) { return runNow(driverCopyWork(copy)); }
hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D* copy, hipStream_t stream) {
  return submit(stream, driverCopyWork(copy));
}
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* box, hipStream_t stream) {
  return submit(stream, box != nullptr ? copyWork(*box) : hipErrorInvalidValue);
}
hipError_t hipMemcpy3D(const hipMemcpy3DParms* box) { return thenWait(hipMemcpy3DAsync(box, nullptr)); }

// ROCm wants these four to be told the direction.
hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind) {
  if (kind == hipMemcpyDefault) return report(hipErrorInvalidMemcpyDirection);
  return runNow(copyToSymbolWork(symbol, from, bytes, offset, kind));
}
hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind,
                                  hipStream_t stream) {
  if (kind == hipMemcpyDefault) return report(hipErrorInvalidMemcpyDirection);
  return submit(stream, copyToSymbolWork(symbol, from, bytes, offset, kind));
}
hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind) {
  if (kind == hipMemcpyDefault) return report(hipErrorInvalidMemcpyDirection);
  return runNow(copyFromSymbolWork(to, symbol, bytes, offset, kind));
}
hipError_t hipMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind,
                                    hipStream_t stream) {
  if (kind == hipMemcpyDefault) return report(hipErrorInvalidMemcpyDirection);
  return submit(stream, copyFromSymbolWork(to, symbol, bytes, offset, kind));
}
hipError_t hipGetSymbolAddress(void** address, const void* symbol) {
  const auto variable = findVariable(symbol);
  return variable.empty() ? report(hipErrorInvalidSymbol) : answer(address, variable.data());
}
hipError_t hipGetSymbolSize(size_t* size, const void* symbol) {
  const auto variable = findVariable(symbol);
  return variable.empty() ? report(hipErrorInvalidSymbol) : answer(size, variable.size());
}

hipError_t hipMemset(void* to, int value, size_t bytes) { return runNow(fillWork(to, value, 1, bytes)); }
hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream) {
  return submit(stream, fillWork(to, value, 1, bytes));
}
hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count) { return hipMemset(to, value, count); }
hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count, hipStream_t stream) {
  return hipMemsetAsync(to, value, count, stream);
}
hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
  return runNow(fillWork(to, value, 2, count));
}
hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count, hipStream_t stream) {
  return submit(stream, fillWork(to, value, 2, count));
}
hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) { return runNow(fillWork(to, value, 4, count)); }
hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream) {
  return submit(stream, fillWork(to, value, 4, count));
}
hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, hipStream_t stream) {
  return submit(stream, fillWork({to, 1, height, pitch, static_cast<unsigned>(value), width}));
}
hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return thenWait(hipMemset2DAsync(to, pitch, value, width, height, nullptr));
}
hipError_t hipMemset3DAsync(hipPitchedPtr memory, int value, hipExtent extent, hipStream_t stream) {
  hipError_t status = hipSuccess;
  for (size_t slice = 0; slice < extent.depth && status == hipSuccess; ++slice) {
    status = hipMemset2DAsync(rowOf(memory, {}, 0, slice), memory.pitch, value, extent.width, extent.height, stream);
  }
  return status;
}
hipError_t hipMemset3D(hipPitchedPtr memory, int value, hipExtent extent) {
  return thenWait(hipMemset3DAsync(memory, value, extent, nullptr));
}
