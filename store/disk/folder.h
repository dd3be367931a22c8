// The data folder: making it, holding it against a second daemon, and putting files in it whole.
#pragma once

#include "store/base/fault.h"

#include <limits.h>
#include <stdint.h>

#define DATABASE_FILE "hearsay.db"

struct file_path {
    char text[PATH_MAX];
};

struct folder {
    char path[PATH_MAX / 2];
    struct file_path database; // DATABASE_FILE, or its target if that is a symbolic link
    int lock;                  // a descriptor of the folder itself, or -1
};

bool folder_open(struct folder *folder, const char *path, struct fault *fault);
void folder_close(struct folder *folder);

struct file_path folder_path(const struct folder *folder, const char *name);

// The database's path with an ending, such as "-wal".
struct file_path folder_database_path(const struct folder *folder, const char *ending);

// The size of that file. Negative if there is none.
int64_t folder_database_size(const struct folder *folder, const char *ending);

// Replaces the path of a symbolic link with that of its target, which must exist.
bool file_follow_link(struct file_path *path, struct fault *fault);

// The path of `name` in the folder that holds `path`.
struct file_path file_beside(const char *path, const char *name);

// Removes a database file and whatever SQLite keeps beside it.
void file_remove_database(const char *path);

// Makes the folder and those above it, durably.
bool file_make_folders(const char *path, struct fault *fault);

// A file or a folder.
bool file_sync(const char *path, struct fault *fault);

// Syncs `draft` and renames it to `path`: after a power cut there is all of the file or none.
bool file_publish(const char *draft, const char *path, struct fault *fault);

// Describes errno. Returns false.
bool file_fault(const char *action, const char *path, struct fault *fault);
