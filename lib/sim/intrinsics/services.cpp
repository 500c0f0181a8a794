// What a kernel asks of its surroundings: printing, the heap, clocks, hardware registers, and stopping.
#include <array>
#include <chrono>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "sim/intrinsics/intrinsic.h"
#include "sim/machine/memory.h"

namespace hipshift::sim {
namespace {

// The compiler turns printf into a call that begins a message and calls that append the format and each argument.
struct Message {
  struct Argument {
    std::uint64_t bits = 0;
    std::string text;
  };
  bool toStandardError = false;
  std::vector<Argument> arguments;
};

template <class T>
std::string formatOne(const std::string& conversion, T value) {
  std::string text(std::max(0, std::snprintf(nullptr, 0, conversion.c_str(), value)), '\0');
  std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

std::string convert(const std::string& conversion, const Message::Argument& argument) {
  const char type = conversion.back();
  if (type == 's') return formatOne(conversion, argument.text.c_str());
  if (std::string_view("aAeEfFgG").find(type) != std::string_view::npos) {
    return formatOne(conversion, std::bit_cast<double>(argument.bits));
  }
  // Every integer and pointer travels in one 64-bit register, of which the conversion takes what it needs.
  return formatOne(conversion, argument.bits);
}

std::string render(const Message& message) {
  const std::string& format = message.arguments.front().text;
  std::size_t next = 1;
  const auto take = [&] { return next < message.arguments.size() ? message.arguments[next++] : Message::Argument{}; };
  std::string text;
  std::size_t done = 0;
  while (true) {
    const std::size_t begin = format.find('%', done);
    const std::size_t end = format.find_first_not_of("0123456789.*+-# hlLjzt", begin + 1);
    if (begin == std::string::npos || end == std::string::npos) return text + format.substr(done);
    text += format.substr(done, begin - done);
    done = end + 1;
    std::string conversion;
    for (const char part : format.substr(begin, done - begin)) {
      if (part == 'L') continue;  // long double is double on the device
      conversion += part == '*' ? std::to_string(static_cast<int>(take().bits)) : std::string(1, part);
    }
    const bool known = std::string_view("diouxXaAeEfFgGcsp").find(format[end]) != std::string_view::npos;
    text += known ? convert(conversion, take()) : std::string(1, format[end]);
  }
}

// Gives the message back, or after its last part the length printed.
std::uint64_t finishPart(Caller caller, Message* message, bool last) {
  if (!last) return reinterpret_cast<std::uintptr_t>(message);
  const std::unique_ptr<Message> owner(message);
  const std::string text = render(*message);
  if (message->toStandardError) {
    std::fputs(text.c_str(), stderr);
  } else {
    printFromBlock(caller.lane.block->number, text);
  }
  return text.size();
}

// The lanes meet first, so that one printf prints for the whole wave before the next does.
void beginPrinting(WaveCall& call) {
  for (const unsigned lane : call.activeLanes()) call.setResult(lane, new Message);
}

Message* beginPrintingError() { return new Message{.toStandardError = true, .arguments = {}}; }

std::uint64_t appendString(Caller caller, Message* message, const char* text, std::uint64_t length, bool last) {
  text = reinterpret_cast<const char*>(storageAt(text));
  message->arguments.push_back({0, text != nullptr ? std::string(text, strnlen(text, length)) : "(null)"});
  return finishPart(caller, message, last);
}

using Bits = std::uint64_t;
Bits appendValues(Caller caller, Message* message, unsigned count, Bits first, Bits second, Bits third, Bits fourth,
                  Bits fifth, Bits sixth, Bits seventh, bool last) {
  const std::array values{first, second, third, fourth, fifth, sixth, seventh};
  for (unsigned index = 0; index < count; ++index) message->arguments.push_back({values.at(index), {}});
  return finishPart(caller, message, last);
}

std::byte* allocateOnHeap(std::size_t size) { return size == 0 ? nullptr : allocate(size, MemoryKind::Heap); }

void releaseOnHeap(Caller caller, std::byte* pointer) {
  if (pointer == nullptr) return;
  const auto allocation = findAllocation(pointer);
  if (!allocation || allocation->base != pointer || allocation->kind != MemoryKind::Heap) {
    fault(caller.lane, caller.site, "free of a pointer that malloc in a kernel did not return, or that is freed");
  }
  release(pointer);
}

std::uint64_t ticks(int kilohertz) {
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(time.count() * kilohertz);
}
std::uint64_t cycleCount(Caller caller) {
  const std::uint64_t cycles = ticks(caller.target().clockKilohertz);
  return caller.target().major == 11 ? cycles % (1U << 20) : cycles;  // RDNA 3's counter has 20 bits
}
std::uint64_t wallClock() { return ticks(kWallClockKilohertz); }

std::uint64_t sendMessage(Caller caller, unsigned message) {
  constexpr unsigned kGetRealTime = 0x83;
  if (message != kGetRealTime) fault(caller.lane, caller.site, "this s_sendmsg_rtn message is not simulated");
  return wallClock();
}

// The operand of s_getreg and s_setreg.
struct RegisterField {
  explicit RegisterField(unsigned code)
      : id(code & 63), offset(code >> 6 & 31), mask((~0U >> (31 - (code >> 11 & 31))) << offset) {}
  unsigned id;
  unsigned offset;
  unsigned mask;
};
constexpr unsigned kModeRegister = 1;
constexpr unsigned kRoundingBits = 0xf;

unsigned getRegister(Caller caller, unsigned code) {
  const RegisterField field(code);
  unsigned value = 0;
  switch (field.id) {
    case kModeRegister: value = 0x3f0 | caller.lane.roundingModes; break;  // denormals kept, IEEE mode
    case 4: value = caller.lane.block->number % 8 << 8; break;             // HW_ID: the compute unit
    case 23: value = caller.lane.block->number % 4 << 10; break;           // HW_ID1: the work-group processor
    case 20: break;                                                        // XCC_ID
    default: fault(caller.lane, caller.site, "this s_getreg register is not simulated");
  }
  return (value & field.mask) >> field.offset;
}

void setRegister(Caller caller, unsigned code, unsigned value) {
  const RegisterField field(code);
  if (field.id != kModeRegister || (field.mask & ~kRoundingBits) != 0) {
    fault(caller.lane, caller.site, "s_setreg is simulated only for the rounding modes");
  }
  caller.lane.roundingModes = (caller.lane.roundingModes & ~field.mask) | (value << field.offset & field.mask);
}

void trap(Caller caller) { fault(caller.lane, caller.site, "the kernel trapped"); }

// What the GPU's optimiser left open is no constant, though the CPU's might know a special register's value.
bool isConstant() { return false; }

constexpr std::array kTable{
    perWave("__ockl_printf_begin", beginPrinting),
    perLane<appendString>("__ockl_printf_append_string_n"),
    perLane<appendValues>("__ockl_printf_append_args"),
    perLane<beginPrintingError>("__ockl_fprintf_stderr_begin"),
    perLane<appendString>("__ockl_fprintf_append_string_n"),
    perLane<appendValues>("__ockl_fprintf_append_args"),
    perLane<allocateOnHeap>("__ockl_dm_alloc"),
    perLane<releaseOnHeap>("__ockl_dm_dealloc"),
    perLane<cycleCount>("llvm.amdgcn.s.memtime"),
    perLane<cycleCount>("llvm.readcyclecounter"),
    perLane<wallClock>("llvm.amdgcn.s.memrealtime"),
    perLane<wallClock>("llvm.readsteadycounter"),
    perLane<sendMessage>("llvm.amdgcn.s.sendmsg.rtn"),
    perLane<getRegister>("llvm.amdgcn.s.getreg"),
    perLane<setRegister>("llvm.amdgcn.s.setreg"),
    perLane<trap>("llvm.trap"),
    perLane<isConstant>("llvm.is.constant"),
    perWave("llvm.amdgcn.s.sleep", nullptr),
    perWave("llvm.amdgcn.s.sleep.var", nullptr),
    // These only affect timing. Without a debugger, so does a breakpoint.
    Intrinsic{"llvm.debugtrap"},
    Intrinsic{"llvm.prefetch"},
    Intrinsic{"llvm.amdgcn.s.nop"},
    Intrinsic{"llvm.amdgcn.s.waitcnt"},
    Intrinsic{"llvm.amdgcn.s.wait.bvhcnt"},
    Intrinsic{"llvm.amdgcn.s.wait.dscnt"},
    Intrinsic{"llvm.amdgcn.s.wait.expcnt"},
    Intrinsic{"llvm.amdgcn.s.wait.kmcnt"},
    Intrinsic{"llvm.amdgcn.s.wait.loadcnt"},
    Intrinsic{"llvm.amdgcn.s.wait.samplecnt"},
    Intrinsic{"llvm.amdgcn.s.wait.storecnt"},
    Intrinsic{"llvm.amdgcn.s.prefetch.data"},
    Intrinsic{"llvm.amdgcn.s.setprio"},
    Intrinsic{"llvm.amdgcn.s.dcache.inv"},
    Intrinsic{"llvm.amdgcn.buffer.wbinvl1"},
    Intrinsic{"llvm.amdgcn.buffer.wbinvl1.vol"},
    Intrinsic{"llvm.amdgcn.sched.barrier"},
    Intrinsic{"llvm.amdgcn.sched.group.barrier"},
    Intrinsic{"llvm.amdgcn.iglp.opt"},
};

}  // namespace

std::span<const Intrinsic> serviceIntrinsics() { return kTable; }

}  // namespace hipshift::sim
