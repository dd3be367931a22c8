// A SQLite VFS that fails on demand, and can lose what was never synced as a power cut would.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct faulty_disk {
    int64_t operations; // writes, syncs and truncations so far
    int64_t fail_from;  // the first of them to fail, counted from 1; 0 for none
    int64_t fail_count; // how many fail from there on
    bool tracks_unsynced;
    bool fails_reads;
    int64_t capacity; // the bytes that the files of a folder may take together; 0 for any number

    // If set, every write fails while the file FOLDER/full exists, and a sync stalls while
    // FOLDER/slow does. FOLDER/once lets one stalled sync through, which deletes it. The size of
    // FOLDER/capacity stands for `capacity`.
    const char *switch_folder;
};

extern struct faulty_disk faulty_disk;

// The bytes that the files in a folder take together.
int64_t faulty_disk_usage(const char *folder);

// Makes it SQLite's default.
void faulty_disk_install(void);

// Puts each file back as it was at its last sync. With a seed other than 0, a random part of the
// later writes survives, as when a disk reorders them. Every database must be closed.
void faulty_disk_cut_power(uint64_t seed);
