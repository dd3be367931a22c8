#include "tests/bench/outside.h"

#include "tests/support/peer.h"

json_t *outside_read(const char *name)
{
    struct path packed = path_of(SOURCE_DIR "/../shared/data/%s", name);
    if (file_size(packed.text) < 0) {
        fprintf(stderr, "  Not measured, because ../shared/data/%s is missing.\n", name);
        return NULL;
    }
    struct path unpacked = path_of("%s/lines.jsonl", scratch_folder().text);
    pid_t gzip = process_start((const char *[]){"gzip", "-dc", packed.text, NULL}, unpacked.text);
    REQUIRE(process_stop(gzip, 0) == 0);
    FILE *file = fopen(unpacked.text, "r");
    REQUIRE(file);
    json_t *values = keep(json_array());
    for (json_t *value; (value = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));)
        json_array_append_new(values, value);
    fclose(file);
    return values;
}
