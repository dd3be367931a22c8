#include "store/base/fault.h"

#include <stdarg.h>
#include <stdio.h>

bool fault_set(struct fault *fault, enum fault_kind kind, const char *field, const char *format,
               ...)
{
    // Built aside, so that a new message may quote the old one.
    struct fault fresh = {.kind = kind};
    snprintf(fresh.field, sizeof fresh.field, "%s", field ? field : "");
    va_list values;
    va_start(values, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, values);
    va_end(values);
    *fault = fresh;
    return false;
}
