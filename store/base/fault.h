// Why the store said no.
#pragma once

#include <stdbool.h>

enum fault_kind {
    FAULT_INVALID,
    FAULT_UNKNOWN_RULE,
    FAULT_NOT_FOUND,
    FAULT_CONFLICT,
    FAULT_TOO_LARGE,
    FAULT_CLOCK_JUMP,
    FAULT_STORAGE, // the disk would not do it
    FAULT_DAMAGED, // the disk holds something that we did not write
};

struct fault {
    enum fault_kind kind;
    char field[128]; // the argument or rule at fault, or empty
    char message[1024];
};

// Fills in the fault and returns false, so that a check can end in `return fault_set(...)`.
__attribute__((cold, noinline, format(printf, 4, 5))) bool
fault_set(struct fault *fault, enum fault_kind kind, const char *field, const char *format, ...);
