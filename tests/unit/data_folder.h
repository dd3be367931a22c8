// A daemon on disk, for tests that change its files behind its back.
#pragma once

#include "tests/unit/fixture.h"

extern struct path data_folder;

void data_folder_open(void); // a new one
struct path in_data_folder(const char *name);

// As after a crash.
void data_folder_reopen(void);

bool file_holds(const char *name, const char *text);
