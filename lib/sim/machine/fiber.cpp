#include "sim/machine/fiber.h"

#include <cstddef>

extern "C" void hipshiftStartFiber();

asm(R"(
  .pushsection .text
  .p2align 6
  .globl hipshiftSwitchFiber, hipshiftStartFiber
  .hidden hipshiftSwitchFiber, hipshiftStartFiber
  .type hipshiftSwitchFiber, @function
hipshiftSwitchFiber:
  pop %rax
  mov %rsi, 8(%rdi)
  mov %rax, 16(%rdi)
  mov %rsp, 24(%rdi)
  mov %rbx, 32(%rdi)
  mov %rbp, 40(%rdi)
  mov %r12, 48(%rdi)
  mov %r13, 56(%rdi)
  mov %r14, 64(%rdi)
  mov %r15, 72(%rdi)
  mov (%rdi), %rdi
  mov (%rdi), %rax  # the stack after next, whose page is no longer in the TLB
  mov 24(%rax), %rax
  prefetcht0 -8(%rax)
  mov 24(%rdi), %rsp
  mov 32(%rdi), %rbx
  mov 40(%rdi), %rbp
  mov 48(%rdi), %r12
  mov 56(%rdi), %r13
  mov 64(%rdi), %r14
  mov 72(%rdi), %r15
  jmp *16(%rdi)
  .size hipshiftSwitchFiber, . - hipshiftSwitchFiber

hipshiftStartFiber:
  mov %rbp, %rsi
  call *%rbx
  ud2
  .popsection
)");

namespace hipshift::sim {

static_assert(offsetof(Fiber, site) == 8 && offsetof(Fiber, resumeAt) == 16 && offsetof(Fiber, registers) == 24);

void restartFiber(Fiber& fiber, const void* top, const void* body, const void* argument) {
  fiber.resumeAt = hipshiftStartFiber;
  fiber.registers = {top, body, argument};
}

}  // namespace hipshift::sim
