#include "proto/errors.h"

#include <stdarg.h>

const char *rpc_code_name(enum rpc_code code)
{
    static const char *const names[] = {[RPC_OK] = "ok",
#define X(symbol, name, meaning) [RPC_##symbol] = (name),
                                        RPC_CODES(X)
#undef X
    };
    return names[code];
}

// Cutting a string to fit can split a character, which a client could not decode.
static void drop_split_character(char *string)
{
    string[text_valid_size(text_of(string))] = '\0';
}

LIKE_PRINTF(2, 0) static void append(struct rpc_error *error, const char *format, va_list values)
{
    size_t used = strlen(error->message);
    vsnprintf(error->message + used, sizeof error->message - used, format, values);
    drop_split_character(error->message);
}

bool rpc_fail(struct rpc_error *error, enum rpc_code code, const char *field, const char *format,
              ...)
{
    error->code = code;
    error->text[0] = '\0';
    snprintf(error->field, sizeof error->field, "%s", field ? field : "");
    drop_split_character(error->field);
    error->message[0] = '\0';
    va_list values;
    va_start(values, format);
    append(error, format, values);
    va_end(values);
    return false;
}

void rpc_explain(struct rpc_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    append(error, format, values);
    va_end(values);
}
