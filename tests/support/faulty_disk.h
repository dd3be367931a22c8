// A SQLite VFS that fails on demand, and can lose what was never synced as a power cut would.
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct faulty_disk {
    int64_t operations; // writes, syncs and truncations so far
    int64_t fail_from;  // the first of them to fail, counted from 1; 0 for none
    int64_t fail_count; // how many fail from there on
    bool tracks_unsynced;

    // If set, the disk is full while the file FOLDER/full exists, and a sync stalls while
    // FOLDER/slow does. FOLDER/once lets one stalled sync through, which deletes it.
    const char *switch_folder;
};

extern struct faulty_disk faulty_disk;

// Makes it SQLite's default.
void faulty_disk_install(void);

// Puts each file back as it was at its last sync. With a seed other than 0, a random part of the
// later writes survives, as when a disk reorders them. Every database must be closed.
void faulty_disk_cut_power(uint64_t seed);
