// A message's arguments, checked against the method table.
#pragma once

#include "proto/cursor.h"
#include "proto/methods.h"

// Room for the longest lists that any rules allow.
#define ARGS_MAX_ITEMS 16384
#define ARGS_MAX_NESTING 24
#define ARGS_NUMBER_TEXT_MAX 32

// One value of an attribute. A list gives one for each member, or one with no data if it is empty.
struct arg_attribute {
    struct text name;
    struct text value;
    bool in_list;
    double amount; // of a level, which has no value
};

struct arg_list {
    const struct text *items;
    size_t count;
};

union arg {
    struct text text;
    int64_t integer;
    double number;
    bool flag;
    struct arg_list list;
    struct {
        const struct arg_attribute *items;
        size_t count;
    } attributes;
};

#define ARGS_GUESSES 64

// Where lists and spelt numbers go. Large, so zero one and reuse it.
struct args_room {
    size_t item_count, attribute_count, number_count;
    // What a name of that size and first letter last turned out to be. The last row is for an
    // unknown method.
    struct arg_guess {
        const struct arg_spec *spec;
        size_t size;
        struct text_words words;
    } guesses[METHOD_COUNT + 1][ARGS_GUESSES];
    struct text items[ARGS_MAX_ITEMS];
    struct arg_attribute attributes[ARGS_MAX_ITEMS];
    char numbers[ARGS_MAX_ITEMS][ARGS_NUMBER_TEXT_MAX];
};

// Its spans point into the message and into the room.
struct args {
    bool given[ARG_COUNT];
    bool numeric[ARG_COUNT]; // a name that was sent as a number
    uint8_t given_count;
    uint32_t largest[LIMIT_COUNT];

    // Nothing from here on is cleared between messages.
    const struct arg_spec *largest_in[LIMIT_COUNT];
    const struct arg_spec *in_order[ARG_COUNT]; // those given
    union arg value[ARG_COUNT];
};

static inline void args_room_empty(struct args_room *room)
{
    room->item_count = room->attribute_count = room->number_count = 0;
}

// Reads the value that `params` starts with, and returns its size; or 0 and an error if it is
// unsound or cut short. What was sound is then still given, so that the refusal can be put down to
// the right world, client and `seq`.
size_t args_read(struct args *args, struct args_room *room, const struct method *method,
                 struct text params, struct rpc_error *error);

bool args_within_limits(const struct args *args, const int64_t limits[LIMIT_COUNT],
                        struct rpc_error *error);

// For optional arguments: an empty span or list, false, or `otherwise` when it was left out.
static inline struct text args_text(const struct args *args, enum arg_name name)
{
    return args->given[name] ? args->value[name].text : (struct text){NULL, 0};
}

static inline struct arg_list args_list(const struct args *args, enum arg_name name)
{
    return args->given[name] ? args->value[name].list : (struct arg_list){NULL, 0};
}

static inline bool args_flag(const struct args *args, enum arg_name name)
{
    return args->given[name] && args->value[name].flag;
}

static inline int64_t args_integer(const struct args *args, enum arg_name name, int64_t otherwise)
{
    return args->given[name] ? args->value[name].integer : otherwise;
}
