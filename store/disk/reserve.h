// An empty file beside the database that keeps some of the disk for when the rest is full. SQLite
// needs room even to start and to delete, so without it a full disk could never be cleared.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define RESERVE_ENDING "-reserve"

struct database;

struct reserve {
    int file; // or -1
    int64_t bytes;
    int64_t missing_bytes; // while above 0, the disk is full, and only deletions may be written
};

// Takes over the file of an earlier run, and gives it up if the start may need the room.
void reserve_open(struct database *database);

// Before the database is closed, which takes room to fold its log in. The file stays.
void reserve_close(struct database *database);

// After a failed commit. True if the disk was full and now has room for another try.
bool reserve_give_up(struct database *database);

// Between commits. Makes the file as large as it should be or can be, and sets `missing_bytes`.
void reserve_renew(struct database *database);
