#include "tests/unit/data_folder.h"

struct path data_folder;

void data_folder_open(void)
{
    data_folder = scratch_folder();
    fixture_open_in(data_folder.text);
}

struct path in_data_folder(const char *name)
{
    return path_of("%s/%s", data_folder.text, name);
}

void data_folder_reopen(void)
{
    fixture_close();
    fixture_open_in(data_folder.text);
}

bool file_holds(const char *name, const char *text)
{
    size_t size;
    char *bytes = read_file(in_data_folder(name).text, &size);
    bool holds = memmem(bytes, size, text, strlen(text)) != NULL;
    free(bytes);
    return holds;
}
