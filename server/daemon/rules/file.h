// The file of `--rules`.
#pragma once

#include "server/service/service.h"

// NULL with a fault, which starts "PATH:LINE:" if the file could be read.
struct rules *rules_file_read(const char *path, struct fault *fault);

// For a start without a file. Each world keeps the layer that it has stored, and new ones get that
// of the newest.
void rules_file_keep(struct service *service);

// For SIGHUP. After a failure the old rules stay. `path` may be NULL.
void rules_file_reload(struct service *service, const char *path);
