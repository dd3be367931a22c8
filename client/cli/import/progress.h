// A progress bar on standard error, if that is a terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct progress {
    bool on_terminal, is_shown;
    uint64_t step_shown;
};

// `file_size` is 0 if it is not known.
void progress_reading(struct progress *progress, uint64_t offset, uint64_t file_size, size_t line);
void progress_sending(struct progress *progress, size_t sent, size_t total);

// Makes way for other output.
void progress_clear(struct progress *progress);
