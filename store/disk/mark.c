#include "store/disk/mark.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Three numbers of 16 hexadecimal digits. The last is a check on the first two.
#define FIELD_SIZE ((size_t)17)
#define MARK_SIZE (3 * FIELD_SIZE)

static void spell(struct ledger ledger, char text[MARK_SIZE + 1])
{
    uint64_t lineage = (uint64_t)ledger.lineage;
    uint64_t commits = (uint64_t)ledger.commits;
    snprintf(text, MARK_SIZE + 1, "%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n", lineage,
             commits, ~(lineage + commits));
}

bool mark_read(const struct folder *folder, struct ledger *ledger)
{
    char text[MARK_SIZE + 1] = {0};
    int file = open(folder_path(folder, MARK_FILE).text, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool whole = read(file, text, MARK_SIZE) == (ssize_t)MARK_SIZE;
    close(file);
    ledger->lineage = (int64_t)strtoull(text, NULL, 16);
    ledger->commits = (int64_t)strtoull(text + FIELD_SIZE, NULL, 16);
    char expected[MARK_SIZE + 1];
    spell(*ledger, expected);
    return whole && strcmp(text, expected) == 0;
}

int mark_open(const struct folder *folder)
{
    return open(folder_path(folder, MARK_FILE).text, O_WRONLY | O_CREAT | O_CLOEXEC, 0640);
}

void mark_write(int file, struct ledger ledger)
{
    char text[MARK_SIZE + 1];
    spell(ledger, text);
    if (file >= 0 && pwrite(file, text, MARK_SIZE, 0) < 0)
        return; // the older mark stands, and is still true
}
