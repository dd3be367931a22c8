// The memory that control groups allow this process: a container's limit, or systemd's MemoryMax.
// libuv 1.44 reads only version 1 of them, and only the top group.
#pragma once

#include <stdint.h>

// The least limit of its groups and of all those above them, or UINT64_MAX if there is none.
// `root` goes before /proc and /sys, and is empty except in tests.
uint64_t memory_limit_of_cgroups(const char *root);
