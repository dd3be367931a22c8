// A checked copy of the database, in the data folder's backups/. It blocks on the disk.
#pragma once

#include "store/disk/audit.h"
#include "store/disk/database.h"

// A copy with damaged rows replaces no backup. It is kept beside that, with this after its name.
#define BACKUP_DAMAGED_ENDING ".damaged"

// Both use a connection of their own, which sees one moment while commits go on. The database's
// file must not be replaced meanwhile. The name must hold no path.
bool backup_write(const struct database *database, const char *name, struct findings *findings,
                  struct fault *fault);
bool backup_check_original(const struct database *database, struct findings *findings,
                           struct fault *fault);
