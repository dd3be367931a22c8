#include "proto/methods.h"

#include "proto/nearest.h"

// clang-format off
#define NEEDS(name, type, meaning) {#name, ARG_##name, TYPE_##type, true, meaning}
#define TAKES(name, type, meaning) {#name, ARG_##name, TYPE_##type, false, meaning}
#define NO_ARGUMENTS {0}
// clang-format on

#define METHOD(name, flags, summary, result, ...)                                                  \
    static const struct arg_spec args_of_##name[] = {__VA_ARGS__, NO_ARGUMENTS};
#include "proto/methods.def"
#undef METHOD

const struct method methods[METHOD_COUNT] = {
#define METHOD(name, flags, summary, result, ...)                                                  \
    {#name, METHOD_ID_##name, flags, summary, result, args_of_##name},
#include "proto/methods.def"
#undef METHOD
};

const char *const arg_names[ARG_COUNT] = {
#define X(name) #name,
    ARG_NAMES(X)
#undef X
};

#define IN_WORLD TAKES(world, ID, "The world. By default the connection's, at first `default`.")

const struct arg_spec write_args[] = {
    TAKES(seq, SERIAL, "A number that rises with each of the client's writes, from 1."),
    IN_WORLD,
    TAKES(client, ID, "Whose numbering `seq` follows. By default, the connection's."),
    TAKES(timeline, SERIAL, "The timeline that the sender is on. By default, the connection's."),
    NO_ARGUMENTS,
};

const struct arg_spec query_args[] = {
    IN_WORLD,
    TAKES(truth, FLAG, "Also show lies, memory errors and accuracy."),
    NO_ARGUMENTS,
};

const struct method *method_find(struct text name, struct rpc_error *error)
{
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        if (name.size > 0 && name.data[0] == methods[i].name[0] && text_is(name, methods[i].name))
            return &methods[i];
    }
    struct nearest search = nearest_to(name);
    for (size_t i = 0; i < METHOD_COUNT; i++)
        nearest_offer(&search, methods[i].name);
    rpc_fail(error, RPC_UNKNOWN_METHOD, NULL, "there is no method `%.*s`; ", TEXT_QUOTE(name));
    if (search.best) {
        rpc_explain(error, "did you mean `%s`?", search.best);
        return NULL;
    }
    for (size_t i = 0; i < METHOD_COUNT; i++)
        rpc_explain(error, "%s%s", i == 0 ? "the methods are " : ", ", methods[i].name);
    return NULL;
}
