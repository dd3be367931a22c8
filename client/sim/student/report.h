// The student's figures, in words.
#pragma once

#include <jansson.h>

void student_report_print(const json_t *figures);
