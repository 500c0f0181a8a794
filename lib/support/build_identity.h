#pragma once

#include <string>

namespace hipshift {

// Differs between any two builds of the running program that differ, built-in mappings and compat headers included.
std::string buildIdentity();

}  // namespace hipshift
