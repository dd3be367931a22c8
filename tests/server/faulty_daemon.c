// Linked into hearsayd-faulty: the real daemon, on a disk that a test can fill or stall.
#include "tests/support/faulty_disk.h"

#include <stdlib.h>

__attribute__((constructor)) static void install(void)
{
    faulty_disk.switch_folder = getenv("FAULTY_DISK_SWITCHES");
    faulty_disk_install();
}
