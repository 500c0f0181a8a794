// Each command takes the words after its name and returns the exit status.
#pragma once

#include "arguments.h"

namespace hipshift {

struct ToolchainChoice;

constexpr int kExitDone = 0;
constexpr int kExitFindings = 1;
constexpr int kExitCannotRun = 2;

int translateCommand(Arguments& arguments);
int checkCommand(Arguments& arguments);
int doctorCommand(Arguments& arguments);
int execCommand(Arguments& arguments);
int explainCommand(Arguments& arguments);
int mappingsCommand(Arguments& arguments);
int rtcCommand(Arguments& arguments);
int runCommand(Arguments& arguments);
int sdkCommand(Arguments& arguments);

std::string_view mappingsHelp();

// Sets the variables by which the programs that this process starts find it and its toolchain.
void announceToolchain(const ToolchainChoice& choice);

}  // namespace hipshift
