// Opens a function that may be given a reference to nothing, and reads it only under a condition.
#pragma once

// With the flags, Clang reads a reference early only in a function that it knows to free no memory. This one might.
#define HIPSHIFT_OPTIONAL_REFERENCES asm volatile("")
