// The town's figures, in words and tables.
#pragma once

#include <jansson.h>

void town_report_print(const json_t *figures);
