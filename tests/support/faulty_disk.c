#include "tests/support/faulty_disk.h"

#include "tests/support/dice.h"
#include "tests/support/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_IMAGES 8
#define SECTOR_BYTES 4096

struct faulty_disk faulty_disk;

// A file's contents at its last sync.
static struct image {
    struct path path;
    char *bytes;
    size_t size;
    ino_t inode; // a file that is renamed over it has been synced
} images[MAX_IMAGES];

// The real file comes first, with its methods swapped for ours.
struct tail {
    const sqlite3_io_methods *real;
    sqlite3_io_methods methods;
    const char *path;
};

static sqlite3_vfs *real_vfs;

static struct tail *tail_of(sqlite3_file *file)
{
    return (struct tail *)(void *)((char *)file + real_vfs->szOsFile);
}

static bool is_switched(const char *name)
{
    return faulty_disk.switch_folder &&
           file_size(path_of("%s/%s", faulty_disk.switch_folder, name).text) >= 0;
}

static bool is_failing(int64_t operation)
{
    return faulty_disk.fail_from > 0 && operation >= faulty_disk.fail_from &&
           operation - faulty_disk.fail_from < faulty_disk.fail_count;
}

static bool next_fails(void)
{
    return faulty_disk.switch_folder ? is_switched("full") : is_failing(++faulty_disk.operations);
}

int64_t faulty_disk_usage(const char *folder)
{
    int64_t bytes = 0;
    DIR *files = opendir(folder);
    REQUIRE(files);
    struct stat status;
    for (const struct dirent *file; (file = readdir(files));) {
        if (fstatat(dirfd(files), file->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            bytes += status.st_size;
    }
    closedir(files);
    return bytes;
}

static bool may_grow(const char *path, int64_t size)
{
    int64_t capacity = faulty_disk.switch_folder
                           ? file_size(path_of("%s/capacity", faulty_disk.switch_folder).text)
                           : faulty_disk.capacity;
    if (capacity <= 0 || !path)
        return true;
    int64_t growth = size - file_size(path);
    struct path copy = path_of("%s", path);
    return growth <= 0 || faulty_disk_usage(dirname(copy.text)) + growth <= capacity;
}

// In place of the C library's, as the daemon's reserve does not go through SQLite.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int posix_fallocate(int file, off_t offset, off_t size)
{
    char path[PATH_MAX];
    struct stat status;
    if (!realpath(path_of("/proc/self/fd/%d", file).text, path) || fstat(file, &status) != 0)
        return errno;
    if (!may_grow(path, offset + size))
        return ENOSPC;
    return offset + size <= status.st_size || ftruncate(file, offset + size) == 0 ? 0 : errno;
}

static ino_t inode_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_ino : 0;
}

static void take_image(const char *path, bool replace)
{
    if (!faulty_disk.tracks_unsynced || !path)
        return;
    struct image *image = images;
    while (image->path.text[0] && strcmp(image->path.text, path) != 0)
        REQUIRE(++image < images + MAX_IMAGES);
    if (image->inode == inode_of(path) && !replace)
        return;
    free(image->bytes);
    image->path = path_of("%s", path);
    image->inode = inode_of(path);
    image->bytes = read_file(path, &image->size);
}

static int faulty_write(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    if (!may_grow(tail_of(file)->path, offset + size))
        return SQLITE_FULL;
    if (!next_fails())
        return tail_of(file)->real->xWrite(file, bytes, size, offset);
    if (!faulty_disk.switch_folder && faulty_disk.operations == faulty_disk.fail_from && size > 1)
        tail_of(file)->real->xWrite(file, bytes, size / 2, offset); // torn
    return SQLITE_FULL;
}

static int faulty_read(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    return faulty_disk.fails_reads ? SQLITE_IOERR_READ
                                   : tail_of(file)->real->xRead(file, bytes, size, offset);
}

static int faulty_truncate(sqlite3_file *file, sqlite3_int64 size)
{
    return next_fails() ? SQLITE_IOERR_TRUNCATE : tail_of(file)->real->xTruncate(file, size);
}

static int faulty_sync(sqlite3_file *file, int flags)
{
    while (is_switched("slow") && unlink(path_of("%s/once", faulty_disk.switch_folder).text) != 0)
        sleep_ms(5);
    if (next_fails())
        return SQLITE_IOERR_FSYNC;
    take_image(tail_of(file)->path, true);
    // With images to say what is durable, a real sync would only be slow.
    return faulty_disk.tracks_unsynced ? SQLITE_OK : tail_of(file)->real->xSync(file, flags);
}

static int faulty_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags, int *got)
{
    (void)vfs;
    bool is_new = path && file_size(path) < 0;
    int status = real_vfs->xOpen(real_vfs, path, file, flags, got);
    if (status != SQLITE_OK)
        return status;
    struct tail *tail = tail_of(file);
    *tail = (struct tail){file->pMethods, *file->pMethods, path};
    tail->methods.xRead = faulty_read;
    tail->methods.xWrite = faulty_write;
    tail->methods.xTruncate = faulty_truncate;
    tail->methods.xSync = faulty_sync;
    file->pMethods = &tail->methods;
    take_image(path, is_new);
    return SQLITE_OK;
}

// Once the power is off nothing is deleted either.
static int faulty_delete(sqlite3_vfs *vfs, const char *path, int sync_folder)
{
    (void)vfs;
    if (faulty_disk.fail_count == INT64_MAX && is_failing(faulty_disk.operations))
        return SQLITE_IOERR_DELETE;
    return real_vfs->xDelete(real_vfs, path, sync_folder);
}

void faulty_disk_install(void)
{
    static sqlite3_vfs vfs;
    real_vfs = sqlite3_vfs_find("unix");
    vfs = *real_vfs;
    vfs.zName = "faulty";
    vfs.szOsFile += (int)sizeof(struct tail);
    vfs.xOpen = faulty_open;
    vfs.xDelete = faulty_delete;
    REQUIRE(sqlite3_vfs_register(&vfs, 1) == SQLITE_OK);
}

static void restore(const struct image *image, uint64_t seed)
{
    if (seed == 0) {
        write_file(image->path.text, image->bytes, image->size);
        return;
    }
    struct dice dice = {seed};
    size_t size;
    char *bytes = read_file(image->path.text, &size);
    for (size_t sector = 0; sector < size; sector += SECTOR_BYTES) {
        bool lost = one_in(&dice, 3);
        for (size_t i = sector; lost && i < sector + SECTOR_BYTES && i < size; i++)
            bytes[i] = (char)(i < image->size ? image->bytes[i] : 0);
    }
    write_file(image->path.text, bytes, size);
    free(bytes);
}

void faulty_disk_cut_power(uint64_t seed)
{
    for (struct image *image = images; image < images + MAX_IMAGES; image++) {
        if (image->path.text[0] && inode_of(image->path.text) == image->inode)
            restore(image, seed);
        free(image->bytes);
        *image = (struct image){0};
    }
    faulty_disk.fail_from = 0;
}
