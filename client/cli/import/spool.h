// Checked rows wait in a temporary file, so that memory does not grow with their size.
#pragma once

#include "client/cli/import/times.h"

enum {
    TIME_T,
    TIME_END,
    TIME_UNTIL, // which may lie any way ahead
    ROW_TIMES
};
extern const char *const row_time_names[ROW_TIMES];

// A sound row's bytes are its packed arguments, less the pairs for its times, which the map's
// header counts. A bad row's bytes are the reason.
struct row {
    uint64_t line;
    uint32_t size;
    uint8_t method; // METHOD_COUNT for a bad row
    bool is_forced;
    uint16_t world;
    struct stamp times[ROW_TIMES];
};

struct spool {
    FILE *file;
    uint64_t size, position;
    char *bytes;
    size_t capacity;
};

// These set errno on failure.
bool spool_open(struct spool *spool);
bool spool_add(struct spool *spool, const struct row *row, const char *bytes);

// Leaves the row's bytes in `spool->bytes`, and the next row's offset in `spool->position`.
bool spool_read(struct spool *spool, uint64_t offset, struct row *row);

// The same without the bytes, and without moving.
bool spool_peek(const struct spool *spool, uint64_t offset, struct row *row);

void spool_close(struct spool *spool);
const char *spool_folder(void);
