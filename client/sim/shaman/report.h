#pragma once

#include <jansson.h>

void shaman_report_print(const json_t *figures);
