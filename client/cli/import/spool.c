#include "client/cli/import/spool.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

const char *const row_time_names[ROW_TIMES] = {"t", "end", "until"};

const char *spool_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool spool_open(struct spool *spool)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/hearsay-import-XXXXXX", spool_folder());
    int descriptor = mkstemp(path);
    if (descriptor >= 0)
        unlink(path);
    *spool = (struct spool){descriptor >= 0 ? fdopen(descriptor, "w+b") : NULL};
    return spool->file != NULL;
}

bool spool_add(struct spool *spool, const struct row *row, const char *bytes)
{
    spool->position = spool->size += sizeof *row + row->size;
    return fwrite(row, sizeof *row, 1, spool->file) == 1 &&
           fwrite(bytes, 1, row->size, spool->file) == row->size;
}

bool spool_read(struct spool *spool, uint64_t offset, struct row *row)
{
    if ((offset != spool->position && fseeko(spool->file, (off_t)offset, SEEK_SET) != 0) ||
        fread(row, sizeof *row, 1, spool->file) != 1)
        return false;
    if (row->size > spool->capacity) {
        char *grown = realloc(spool->bytes, row->size);
        if (!grown)
            return false;
        spool->bytes = grown;
        spool->capacity = row->size;
    }
    spool->position = offset + sizeof *row + row->size;
    return fread(spool->bytes, 1, row->size, spool->file) == row->size;
}

bool spool_peek(const struct spool *spool, uint64_t offset, struct row *row)
{
    return pread(fileno(spool->file), row, sizeof *row, (off_t)offset) == sizeof *row;
}

void spool_close(struct spool *spool)
{
    if (spool->file)
        fclose(spool->file);
    free(spool->bytes);
}
