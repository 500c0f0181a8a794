// What happens when a simulated program does something wrong, or something that is not simulated. Usually it ends.
// In one that asked to survive faults, the launch is abandoned and the fault stays pending until it is taken.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace hipshift::sim {

struct Lane;
struct Site;

// As after abort(), which is how ROCm ends a program whose kernel faults.
inline constexpr int kFaultStatus = 134;

[[noreturn]] void stop(std::string_view message);
// The same, for a caller that can go on. It returns only in a program that survives faults.
void noteFault(std::string_view message);
// Runs the body, in which `stop` leads back here if the program survives faults. False if it did. What the body holds
// at that moment is not destroyed, since a kernel's frames cannot be unwound.
bool runUntilFault(const std::function<void()>& body);

void surviveFaults();
bool hasPendingFault();
// Each is empty if there is none. The second has all since it was last called, whether or not they were taken.
std::string takePendingFault();
std::string takeFaultLog();

// Also names the kernel, block, thread, lane and source line.
[[noreturn]] void fault(const Lane& lane, const Site& site, std::string_view message);

// A line for each function that the site is inlined into. Each starts with a line break.
std::string sourceLines(const Site& site);
// The lines of a fault that follow its message.
std::string describePlace(const Lane& lane, const Site& site);
// For what a correct program may do too. Prints the first message of each subject, or stops if the user asked for that.
void warnOnce(const std::string& subject, std::string_view message);

// Compiled kernels call these three.
[[noreturn]] void faultAt(const Lane* lane, const Site* site);
[[noreturn]] void faultAtAddress(const Lane* lane, const Site* site, std::uintptr_t address, std::size_t bytes);
[[noreturn]] void faultInObject(const Lane* lane, const Site* site, std::int64_t offset, std::size_t bytes,
                                std::size_t objectBytes);

// Device printf. The text is held until the launch ends and then written in block order, so that it does not depend
// on which core ran which block.
void printFromBlock(std::uint64_t block, std::string_view text);
void flushDeviceOutput();

}  // namespace hipshift::sim
