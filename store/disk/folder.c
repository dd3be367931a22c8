#include "store/disk/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_fault(const char *action, const char *path, struct fault *fault)
{
    char buffer[128];
    return fault_set(fault, FAULT_STORAGE, NULL, "cannot %s %s: %s", action, path,
                     strerror_r(errno, buffer, sizeof buffer));
}

bool file_sync(const char *path, struct fault *fault)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool done = (file >= 0 && fsync(file) == 0) || file_fault("sync", path, fault);
    if (file >= 0)
        close(file);
    return done;
}

static struct file_path parent_of(const char *path)
{
    struct file_path copy;
    struct file_path parent;
    snprintf(copy.text, sizeof copy.text, "%s", path);
    snprintf(parent.text, sizeof parent.text, "%s", dirname(copy.text));
    return parent;
}

static struct file_path join(const char *start, const char *separator, const char *end)
{
    struct file_path path;
    // No file has the empty path, whereas one that was cut short could be another's.
    if (snprintf(path.text, sizeof path.text, "%s%s%s", start, separator, end) >= PATH_MAX)
        path.text[0] = '\0';
    return path;
}

struct file_path file_beside(const char *path, const char *name)
{
    return join(parent_of(path).text, "/", name);
}

bool file_follow_link(struct file_path *path, struct fault *fault)
{
    struct file_path link = *path;
    struct stat status;
    return lstat(link.text, &status) != 0 || !S_ISLNK(status.st_mode) ||
           realpath(link.text, path->text) ||
           file_fault("follow the symbolic link", link.text, fault);
}

bool file_make_folders(const char *path, struct fault *fault)
{
    if (access(path, F_OK) == 0)
        return true;
    struct file_path parent = parent_of(path);
    if (strcmp(parent.text, path) != 0 && !file_make_folders(parent.text, fault))
        return false;
    // Players' words are in it, so it is not for every user of the machine.
    if (mkdir(path, 0750) != 0 && errno != EEXIST)
        return file_fault("make the folder", path, fault);
    return file_sync(parent.text, fault);
}

bool file_publish(const char *draft, const char *path, struct fault *fault)
{
    return file_sync(draft, fault) &&
           (rename(draft, path) == 0 || file_fault("write", path, fault)) &&
           file_sync(parent_of(path).text, fault);
}

void file_remove_database(const char *path)
{
    static const char *const endings[] = {"", "-journal", "-wal", "-shm"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        char name[PATH_MAX + 16];
        snprintf(name, sizeof name, "%s%s", path, endings[i]);
        unlink(name);
    }
}

bool folder_open(struct folder *folder, const char *path, struct fault *fault)
{
    folder->lock = -1;
    if (*path == '\0' || strlen(path) + 3 > sizeof folder->path)
        return fault_set(fault, FAULT_INVALID, NULL, "the data folder's path is empty or too long");
    // Debian's SQLite reads a path that starts with "file:" as a URI.
    snprintf(folder->path, sizeof folder->path, "%s%s", strncmp(path, "file:", 5) == 0 ? "./" : "",
             path);
    if (!file_make_folders(path, fault))
        return false;
    folder->lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0)
        return file_fault("open the data folder", path, fault);
    folder->database = folder_path(folder, DATABASE_FILE);
    if (flock(folder->lock, LOCK_EX | LOCK_NB) == 0)
        return file_follow_link(&folder->database, fault);
    if (errno != EWOULDBLOCK)
        return file_fault("lock the data folder", path, fault);
    return fault_set(fault, FAULT_CONFLICT, NULL,
                     "another hearsayd is already using the data folder %s. Stop it first, or "
                     "give this one its own folder with --data",
                     path);
}

void folder_close(struct folder *folder)
{
    if (folder->lock >= 0)
        close(folder->lock);
    folder->lock = -1;
}

struct file_path folder_path(const struct folder *folder, const char *name)
{
    return join(folder->path, "/", name);
}

struct file_path folder_database_path(const struct folder *folder, const char *ending)
{
    return join(folder->database.text, "", ending);
}

int64_t folder_database_size(const struct folder *folder, const char *ending)
{
    struct stat status;
    return stat(folder_database_path(folder, ending).text, &status) == 0 ? status.st_size : -1;
}
