// The shaman's figures, in words and tables.
#pragma once

#include <jansson.h>

// A mind's runs are listed one dynamic after another. The paper reports on the usual one.
#define DYNAMIC_COUNT 3
#define USUAL_DYNAMIC 1

void shaman_report_print(const json_t *figures);
