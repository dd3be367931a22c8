// "Marta" and "marta " are two people to the daemon. That may be meant, so it only earns a note.
// But "007" and "7" in a table may well be one id that a spreadsheet has rewritten.
#pragma once

#include "client/cli/import/import.h"

// Looks at the names in `import->args`. False if a table's row spells a number in a second way.
bool import_check_lookalikes(struct import *import, const struct method *method, size_t line,
                             bool is_table, struct rpc_error *error);
void lookalikes_close(struct lookalikes *known);
