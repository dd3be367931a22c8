// The data folder: making it, holding it against a second daemon, and putting files in it whole.
#pragma once

#include "store/base/fault.h"

#include <limits.h>
#include <stdint.h>

#define DATABASE_FILE "hearsay.db"

struct folder {
    char path[PATH_MAX / 2];
    int lock; // a descriptor of the folder itself, or -1
};

struct file_path {
    char text[PATH_MAX];
};

bool folder_open(struct folder *folder, const char *path, struct fault *fault);
void folder_close(struct folder *folder);

struct file_path folder_path(const struct folder *folder, const char *name);

// Negative if there is no such file.
int64_t folder_file_size(const struct folder *folder, const char *name);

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
