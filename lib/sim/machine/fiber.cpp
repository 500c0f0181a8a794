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
  mov %rcx, %rax
  mov %rsp, %rcx
  sub $8, %rsp
  call *%rax
  mov %rax, %rsp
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
  mov %r15, %rdi
  call *%r14
  ud2
  .popsection
)");

namespace hipshift::sim {

void* makeContext(std::byte* top, void (*body)(Lane*), Lane* lane) {
  struct SavedRegisters {
    Lane* r15;
    void (*r14)(Lane*);
    void* r13 = nullptr;
    void* r12 = nullptr;
    void* rbx = nullptr;
    void* rbp = nullptr;
    void (*resumeAt)() = hipshiftStartFiber;
  };
  return new (top - sizeof(SavedRegisters)) SavedRegisters{.r15 = lane, .r14 = body};
}

}  // namespace hipshift::sim
