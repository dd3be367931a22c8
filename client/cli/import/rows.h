// Checks one row against the method table and its world's limits, and puts it in the spool.
#pragma once

#include "client/cli/import/import.h"

// `fields` is used up; fields_to_args explains it and `group_marks`.
void import_take_row(struct import *import, json_t *fields, const char *group_marks, size_t line);
void import_take_bad_row(struct import *import, size_t line, const char *reason);
