#include "store/disk/reserve.h"

#include "store/base/number.h"
#include "store/disk/database.h"
#include "store/disk/permissions.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

// It must hold the commit that met the full disk, and then the log of a commit that deletes.
#define LEAST_BYTES ((int64_t)8 << 20)
#define MOST_BYTES ((int64_t)64 << 20)
#define STEP_BYTES ((int64_t)256 << 10)
// Writes resume only with this much to spare, or the first of them would stop the rest again.
#define MARGIN_BYTES (2 * STEP_BYTES)

static bool open_file(struct database *database, int flags)
{
    struct reserve *reserve = &database->reserve;
    struct file_path path = folder_database_path(&database->folder, RESERVE_ENDING);
    reserve->file = open(path.text, O_RDWR | O_NOFOLLOW | O_CLOEXEC | flags, 0600);
    if (reserve->file < 0)
        return false;
    permissions_copy(database->folder.database.text, path.text, NULL, &(struct fault){0});
    return true;
}

static void shrink(struct reserve *reserve, int64_t bytes)
{
    if (ftruncate(reserve->file, bytes) == 0)
        reserve->bytes = bytes;
}

// False only for want of room. A disk that refuses for another reason is used without a reserve.
static bool grow(struct reserve *reserve, int64_t bytes)
{
    if (reserve->bytes >= bytes)
        return true;
    int error = posix_fallocate(reserve->file, reserve->bytes, bytes - reserve->bytes);
    if (error == 0)
        reserve->bytes = bytes;
    else
        shrink(reserve, reserve->bytes); // it may have got a part
    return error != ENOSPC && error != EDQUOT;
}

static bool grow_as_far_as_possible(struct reserve *reserve, int64_t bytes)
{
    if (grow(reserve, bytes))
        return true;
    for (int64_t step = MOST_BYTES; step >= STEP_BYTES; step /= 2) {
        if (reserve->bytes + step < bytes)
            grow(reserve, reserve->bytes + step);
    }
    return false;
}

// By trying, as the disk's own figure knows nothing of quotas.
static bool disk_has(struct reserve *reserve, int64_t bytes)
{
    int64_t before = reserve->bytes;
    bool has = grow(reserve, before + bytes);
    shrink(reserve, before);
    return has;
}

void reserve_open(struct database *database)
{
    struct reserve *reserve = &database->reserve;
    if (!open_file(database, 0))
        return;
    // A copy of the folder may have left the file's size without its blocks.
    int64_t size = folder_database_size(&database->folder, RESERVE_ENDING);
    if (!grow(reserve, min_i64(size, MOST_BYTES)) || !disk_has(reserve, LEAST_BYTES))
        shrink(reserve, 0);
}

bool reserve_give_up(struct database *database)
{
    struct reserve *reserve = &database->reserve;
    if (reserve->file < 0 || disk_has(reserve, MARGIN_BYTES))
        return false;
    shrink(reserve, 0);
    database_empty_log(database);
    return true;
}

struct needs {
    int64_t reserve;
    int64_t unfolded; // by which the database's file will grow when the log is folded in
    int64_t reusable; // pages that deletions have freed, which stay inside that file
};

static bool measure(const struct database *database, struct needs *needs)
{
    struct fault ignored;
    struct statvfs disk;
    int64_t page_size;
    int64_t pages;
    int64_t free_pages;
    if (!sql_integer(database->db, "PRAGMA page_size", &page_size, &ignored) ||
        !sql_integer(database->db, "PRAGMA page_count", &pages, &ignored) ||
        !sql_integer(database->db, "PRAGMA freelist_count", &free_pages, &ignored))
        return false;
    needs->reserve = min_i64(LEAST_BYTES + (pages - free_pages) * page_size / 4, MOST_BYTES);
    if (fstatvfs(database->reserve.file, &disk) == 0 && disk.f_blocks > 0)
        needs->reserve = min_i64(needs->reserve, (int64_t)(disk.f_blocks / 4 * disk.f_frsize));
    needs->unfolded = max_i64(pages * page_size - folder_database_size(&database->folder, ""), 0);
    needs->reusable = free_pages * page_size;
    return true;
}

static int64_t fill(struct reserve *reserve, const struct needs *needs)
{
    int64_t wanted = needs->reserve + needs->unfolded;
    wanted += reserve->missing_bytes > 0 ? MARGIN_BYTES : 0;
    wanted -= wanted % STEP_BYTES;
    if (grow_as_far_as_possible(reserve, wanted))
        return 0;
    // Free pages take new rows, but they are of no use to the log.
    return max_i64(wanted - reserve->bytes - min_i64(needs->reusable, needs->reserve / 4 * 3), 0);
}

void reserve_renew(struct database *database)
{
    struct reserve *reserve = &database->reserve;
    struct needs needs;
    if (!database->writable || !database->db ||
        (reserve->file < 0 && !open_file(database, O_CREAT)) || !measure(database, &needs))
        return;
    int64_t missing = fill(reserve, &needs);
    if (missing > 0) { // the log may be holding the room
        if (needs.unfolded > 0)
            shrink(reserve, 0);
        database_empty_log(database);
        measure(database, &needs);
        missing = fill(reserve, &needs);
    }
    bool has_just_filled = missing > 0 && reserve->missing_bytes == 0;
    reserve->missing_bytes = missing + (has_just_filled ? MARGIN_BYTES : 0);
}

void reserve_close(struct database *database)
{
    struct reserve *reserve = &database->reserve;
    if (reserve->file < 0)
        return;
    struct needs needs;
    if (database->writable && database->db && measure(database, &needs))
        shrink(reserve, min_i64(max_i64(reserve->bytes - needs.unfolded, 0), needs.reserve));
    close(reserve->file);
}
