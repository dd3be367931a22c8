// Makes the files in tests/fixtures, in today's format. Each needs `game` to be a peer of a closed
// `rig`, and leaves it so.
#pragma once

// Beside the scenario's worlds, from format 2 on.
#define FIXTURE_TOWN "town" // has every part of a mind, and every new kind of write in its journal
#define FIXTURE_PORT "port" // its erasure has yet to reach its save
#define FIXTURE_NPCS 6

void write_database_and_mind(const char *database, const char *mind);

// As a crash leaves it when the journal is on disk, and the checkpoints behind it are not.
void write_world_ops(const char *database);

void copy_file(const char *from, const char *to);
