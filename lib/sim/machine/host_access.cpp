#include "sim/machine/host_access.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/core.h>
#include <link.h>
#include <llvm/DebugInfo/Symbolize/Symbolize.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <future>
#include <mutex>
#include <span>

#include "sim/machine/fault.h"
#include "sim/machine/memory.h"

namespace hipshift::sim {
namespace {

constexpr std::size_t kMostFrames = 16;
constexpr std::size_t kPageBytes = 4096;
// In the error code of x86's page fault.
constexpr greg_t kWriteFault = 2;

struct sigaction programsAction;

// The first frame is the instruction that faulted, and the others are return addresses.
std::string hostLines(std::span<void* const> frames) {
  llvm::symbolize::LLVMSymbolizer symbolizer;
  std::string text;
  for (void* const& frame : frames) {
    Dl_info symbol{};
    link_map* object = nullptr;
    if (dladdr1(frame, &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP) == 0) continue;
    std::error_code ignored;
    const std::string path =
        *object->l_name != '\0' ? object->l_name : std::filesystem::read_symlink("/proc/self/exe", ignored).string();
    const std::uint64_t offset = reinterpret_cast<std::uintptr_t>(frame) - object->l_addr - (&frame != frames.data());
    auto calls = llvm::expectedToOptional(symbolizer.symbolizeInlinedCode(path, {offset}));
    for (std::uint32_t index = 0; calls && index < calls->getNumberOfFrames(); ++index) {
      const llvm::DILineInfo& call = calls->getFrame(index);
      const bool hasFile = call.FileName != llvm::DILineInfo::BadString;
      text += "\n  at " + (hasFile ? call.FileName : fmt::format("{}+{:#x}", path, offset));
      if (call.Line != 0) text += fmt::format(":{}", call.Line);
      if (call.FunctionName != llvm::DILineInfo::BadString) text += " in " + call.FunctionName;
      if (call.FunctionName == "main") return text;
    }
  }
  return text;
}

// The signal comes from the thread's own access, which is not one of the allocator's, so the C library can be used.
void reportAccess(const mcontext_t& registers, const std::string& place) {
  if (hasPendingFault()) return;
  std::array<void*, kMostFrames> stack{};
  const std::span all(stack.data(), backtrace(stack.data(), stack.size()));
  void* const instruction = reinterpret_cast<void*>(registers.gregs[REG_RIP]);
  std::span<void* const> frames(std::ranges::find(all, instruction), all.end());
  if (frames.empty()) frames = {&instruction, 1};
  // On a thread of its own, since the program's stack for signals may be small.
  const std::string lines = std::async(std::launch::async, hostLines, frames).get();
  noteFault(
      fmt::format("host {} {}{}", (registers.gregs[REG_ERR] & kWriteFault) != 0 ? "write" : "read", place, lines));
}

void passOn(int signal, siginfo_t* details, void* context) {
  const bool hasHandler = programsAction.sa_handler != SIG_DFL && programsAction.sa_handler != SIG_IGN;
  if (hasHandler && (programsAction.sa_flags & SA_RESETHAND) == 0) {
    if ((programsAction.sa_flags & SA_SIGINFO) != 0) return programsAction.sa_sigaction(signal, details, context);
    return programsAction.sa_handler(signal);
  }
  // A fault happens again on return. A signal that was sent does not.
  sigaction(signal, &programsAction, nullptr);
  if (details->si_code <= 0) std::raise(signal);
}

void onSegmentationFault(int signal, siginfo_t* details, void* context) {
  if (details->si_code == SEGV_ACCERR) {
    if (const auto place = describeClosedAddress(reinterpret_cast<std::uintptr_t>(details->si_addr))) {
      reportAccess(static_cast<ucontext_t*>(context)->uc_mcontext, *place);
      // The program survives faults. Its access goes on in an empty page, and its results count for nothing.
      const auto page = reinterpret_cast<std::uintptr_t>(details->si_addr) / kPageBytes * kPageBytes;
      if (mprotect(reinterpret_cast<void*>(page), kPageBytes, PROT_READ | PROT_WRITE) == 0) return;
    }
  }
  passOn(signal, details, context);
}

}  // namespace

void reportHostAccesses() {
  static std::once_flag installed;
  std::call_once(installed, [] {
    sigaction(SIGSEGV, nullptr, &programsAction);
    struct sigaction action = programsAction;
    action.sa_sigaction = onSegmentationFault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | (programsAction.sa_flags & SA_NODEFER);
    sigaction(SIGSEGV, &action, nullptr);
  });
}

}  // namespace hipshift::sim
