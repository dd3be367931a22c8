// A scenario's steps about what is said.
#include "store/base/number.h"
#include "tests/support/scenario_parts.h"

// Some name an NPC, so that an erasure has something to change.
static json_t *some_words(struct dice *dice)
{
    const char *opening = PICK(dice, "Hello", "", "I saw", "生日派对", "Ｎａｍｅ2 said", "\"\n");
    const char *stem = PICK(dice, "npc", "Name", "thing", "Task");
    int number = roll(dice, 6);
    return json_sprintf("%s %s%d %s", opening, stem, number,
                        PICK(dice, "yesterday", "running", "café", ""));
}

// Now and then of the wrong length.
static void add_vector(struct dice *dice, json_t *args)
{
    json_t *vector = json_array();
    for (int left = one_in(dice, 8) ? 2 : 3; left > 0; left--)
        json_array_append_new(vector, json_real(roll(dice, 5) / 2.0 - 1));
    put(args, "vector", vector);
}

static json_t *some_key(struct dice *dice)
{
    return numbered(dice, PICK(dice, "line", "line", "слово"), 4);
}

const char *make_speech_write(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    int late = one_in(dice, 8) ? roll(dice, 20 * DAY) : 0;
    put(args, "t", json_integer(max_i64(scenario->clock - late, 0)));
    put(args, "npc", somebody(dice));
    if (one_in(dice, 4)) {
        const char *method = PICK(dice, "pin", "pin", "tell", "tell", "forget");
        put(args, "episode", some_key(dice));
        if (*method == 't')
            put(args, "to", somebody(dice));
        else if (*method == 'p')
            put(args, "pinned", json_boolean(!one_in(dice, 3)));
        return method;
    }
    put(args, "text", some_words(dice));
    if (!one_in(dice, 4))
        put(args, "to", somebody(dice));
    if (one_in(dice, 4))
        put(args, "overheard_by", several(dice, "npc", scenario->npcs, 3));
    if (one_in(dice, 2))
        put(args, "key", some_key(dice));
    if (one_in(dice, 2))
        put(args, "importance", json_real(roll(dice, 1001) / 1000.0));
    if (one_in(dice, 4))
        put(args, "place", numbered(dice, "place", 3));
    if (one_in(dice, 6))
        put(args, PICK(dice, "pinned", "secret"), json_true());
    if (one_in(dice, 3))
        add_vector(dice, args);
    return "say";
}

const char *make_speech_query(struct dice *dice, json_t *args)
{
    put(args, "npc", somebody(dice));
    if (one_in(dice, 6)) {
        put(args, "episode", some_key(dice));
        return "why";
    }
    put(args, "query", some_words(dice));
    if (one_in(dice, 2))
        put(args, "listener", somebody(dice));
    if (one_in(dice, 3))
        add_vector(dice, args);
    if (one_in(dice, 2))
        return "search";
    put(args, "recent", json_integer(roll(dice, 4)));
    put(args, "max_bytes", json_integer(roll(dice, 1000)));
    return "brief";
}
