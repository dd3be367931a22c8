// A scenario's steps about groups, misdeeds and what follows from them.
#include "tests/support/scenario_parts.h"

static json_t *some_key(struct dice *dice)
{
    return numbered(dice, "слово", 12);
}

void scenario_add_consequences(struct dice *dice, json_t *args)
{
    put(args, "actor", somebody(dice));
    put(args, "target", somebody(dice));
    put(args, "witnesses", several(dice, "npc", SCENARIO_GOSSIPS, 4));
    put(args, "importance", json_real(0.5 + roll(dice, 6) / 10.0));
    put(args, "valence", json_real(-1));
    put(args, one_in(dice, 3) ? "amends" : "key", some_key(dice));
    if (one_in(dice, 12))
        put(args, "fatal", json_true());
}

static void add_crowd(struct dice *dice, json_t *args)
{
    if (one_in(dice, 2))
        put(args, "group", numbered(dice, "group", 3));
    else
        put(args, "npcs", several(dice, "npc", SCENARIO_GOSSIPS + 2, 8));
}

static const char *make_announcement(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    put(args, "npc", somebody(dice));
    put(args, "group", numbered(dice, "group", 3));
    if (one_in(dice, 2))
        put(args, "until", json_integer(scenario->clock + roll(dice, 20 * DAY)));
    if (one_in(dice, 2)) {
        put(args, "subject", somebody(dice));
        put(args, "attrs", scenario_attributes(dice));
        return "announce";
    }
    put(args, "episode", some_key(dice));
    if (one_in(dice, 3))
        put(args, "blame", somebody(dice));
    return "announce";
}

const char *make_society_write(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    put(args, "t", json_integer(scenario->clock));
    int kind = roll(dice, 10);
    if (kind < 5)
        return make_announcement(scenario, args);
    if (kind < 8) {
        add_crowd(dice, args);
        return "mingle";
    }
    if (kind < 9) {
        put(args, "episode", one_in(dice, 2) ? some_key(dice) : json_integer(1 + roll(dice, 200)));
        return "forget";
    }
    put(args, "id", numbered(dice, PICK(dice, "npc", "npc", "npc", "place"), SCENARIO_GOSSIPS + 2));
    put(args, "into", somebody(dice));
    return "merge";
}

const char *make_society_query(struct dice *dice, json_t *args)
{
    const char *method =
        PICK(dice, "opinions", "opinions", "rumours", "knows", "groups", "notices");
    if (strcmp(method, "groups") == 0) {
        put(args, "limit", json_integer(1 + roll(dice, 3)));
    } else if (strcmp(method, "notices") == 0) {
        put(args, "group", numbered(dice, "group", 3));
        put(args, "words", json_boolean(one_in(dice, 2)));
    } else if (strcmp(method, "knows") == 0) {
        put(args, "npc", somebody(dice));
        put(args, "other", somebody(dice));
        scenario_add_topic(dice, args, true);
    } else if (strcmp(method, "opinions") == 0) {
        put(args, one_in(dice, 4) ? "npc" : "of", somebody(dice));
        if (json_object_get(args, "of") && one_in(dice, 2))
            add_crowd(dice, args);
    } else if (!one_in(dice, 3)) {
        bool is_of_group = one_in(dice, 2);
        put(args, is_of_group ? "group" : "about",
            numbered(dice, is_of_group ? "group" : "npc", 3));
    }
    return method;
}
