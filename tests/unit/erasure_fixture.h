// A daemon on disk, whose files a test can search.
#pragma once

#include "tests/unit/fixture.h"

extern struct path erasure_folder;

void erasure_open(void);
void erasure_restart(void);            // as after a crash
void erasure_crash_after(int commits); // and then finishes what was left
bool files_hold(const char *words);
