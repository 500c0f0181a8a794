#include "sim/machine/fiber.h"

#include <new>

extern "C" void hipshiftStartFiber();

asm(R"(
  .pushsection .text
  .p2align 4
  .globl hipshiftSwitchFiber, hipshiftStartFiber
  .hidden hipshiftSwitchFiber, hipshiftStartFiber
  .type hipshiftSwitchFiber, @function
hipshiftSwitchFiber:
  push %rbp
  push %rbx
  push %r12
  push %r13
  push %r14
  push %r15
  mov %rsp, (%rdi)
  mov %rsi, 16(%rdi)
  mov %rdx, 24(%rdi)
  mov 8(%rdi), %rdi
  mov (%rdi), %rsp
  pop %r15
  pop %r14
  pop %r13
  pop %r12
  pop %rbx
  pop %rbp
  pop %rax
  jmp *%rax
  .size hipshiftSwitchFiber, . - hipshiftSwitchFiber

hipshiftStartFiber:
  mov %r15, %rsi
  call *%r14
  ud2
  .popsection
)");

namespace hipshift::sim {

static_assert(offsetof(Fiber, next) == 8 && offsetof(Fiber, site) == 16 && offsetof(Fiber, frame) == 24);

void restartFiber(Fiber& fiber, std::byte* top, const void* body, const void* argument) {
  struct SavedRegisters {
    const void* r15;
    const void* r14;
    void* r13 = nullptr;
    void* r12 = nullptr;
    void* rbx = nullptr;
    void* rbp = nullptr;
    void (*resumeAt)() = hipshiftStartFiber;
  };
  fiber.stackPointer = new (top - sizeof(SavedRegisters)) SavedRegisters{.r15 = argument, .r14 = body};
}

}  // namespace hipshift::sim
