// Two small servers that take Hearsay's own messages. One only decodes them, with msgpack-c. The
// other also puts each into an indexed SQLite table.
#pragma once

// Serves one connection. `database` is NULL to decode only.
int sink_serve(const char *database);
