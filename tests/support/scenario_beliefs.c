// A scenario's steps about beliefs and rumours.
#include "tests/support/scenario_parts.h"

static const char *some_attribute(struct dice *dice)
{
    return PICK(dice, "attr0", "attr1", "attr2", "attr3", "home", "identity", "job");
}

static json_t *some_value(struct dice *dice, const char *attr)
{
    const char *stem = strcmp(attr, "home") == 0 || strcmp(attr, "identity") == 0 ? "npc" : "value";
    bool in_list = one_in(dice, strcmp(attr, "attr3") == 0 ? 1 : 12);
    return in_list ? several(dice, stem, 4, 3) : numbered(dice, stem, one_in(dice, 6) ? 12 : 3);
}

json_t *scenario_attributes(struct dice *dice)
{
    json_t *attrs = json_object();
    for (int left = 1 + roll(dice, 4); left > 0; left--) {
        const char *attr = some_attribute(dice);
        put(attrs, attr, some_value(dice, attr));
    }
    return attrs;
}

void scenario_add_topic(struct dice *dice, json_t *args, bool needs_attr)
{
    if (one_in(dice, 3)) {
        put(args, "episode",
            one_in(dice, 3) ? numbered(dice, "слово", 12) : json_integer(1 + roll(dice, 200)));
        return;
    }
    put(args, "subject", somebody(dice));
    if (needs_attr || one_in(dice, 2))
        put(args, "attr", json_string(one_in(dice, 6) ? "whereabouts" : some_attribute(dice)));
}

static const char *make_inquiry(struct dice *dice, json_t *args)
{
    put(args, "other", somebody(dice));
    put(args, "truth", json_true());
    if (one_in(dice, 4))
        put(args, "overheard_by", several(dice, "npc", SCENARIO_GOSSIPS + 2, 5));
    if (one_in(dice, 2))
        scenario_add_topic(dice, args, true);
    else
        put(args, "question",
            json_string(PICK(dice, "what do you know about npc1?", "what did you see today?",
                             "what do you think of npc2?", "what have you heard?",
                             "sum up your week", "what did npc3 do?", "blue the of")));
    return "inquire";
}

static const char *make_talk(struct dice *dice, json_t *args)
{
    bool dictated = one_in(dice, 3);
    put(args, dictated ? "to" : "other", somebody(dice));
    put(args, "truth", json_true());
    if (one_in(dice, 3))
        put(args, dictated ? "overheard_by" : "nearby",
            several(dice, "npc", SCENARIO_GOSSIPS + 2, 5));
    if (!dictated)
        return "converse";
    scenario_add_topic(dice, args, true);
    if (one_in(dice, 2) && json_object_get(args, "episode"))
        put(args, "blame", somebody(dice));
    else if (one_in(dice, 2) && json_object_get(args, "attr"))
        put(args, "value", some_value(dice, string_at(args, "attr")));
    return "tell";
}

static const char *make_implant(struct dice *dice, json_t *args)
{
    put(args, "subject", somebody(dice));
    put(args, "attrs", scenario_attributes(dice));
    if (one_in(dice, 3))
        put(args, PICK(dice, "pinned", "secret"), json_boolean(one_in(dice, 2)));
    if (one_in(dice, 2))
        put(args, "strength", json_real(roll(dice, 500) / 7.0));
    return "implant";
}

const char *make_belief_write(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    put(args, "npc", somebody(dice));
    put(args, "t", json_integer(scenario->clock - (one_in(dice, 10) ? roll(dice, 3 * DAY) : 0)));
    int kind = roll(dice, 20);
    if (kind < 2) {
        put(args, "other", somebody(dice));
        put(args, "kind", json_string(PICK(dice, "friend", "rival", "stranger")));
        put(args, PICK(dice, "affinity", "affinity", "romance"),
            json_real(roll(dice, 9) / 4.0 - 1));
        return "relate";
    }
    if (kind < 4)
        return make_implant(dice, args);
    if (kind < 5) {
        scenario_add_topic(dice, args, false);
        return "forget";
    }
    if (one_in(dice, 2))
        put(args, "place", numbered(dice, "place", 3));
    if (kind >= 11)
        return one_in(dice, 4) ? make_inquiry(dice, args) : make_talk(dice, args);
    put(args, "subject", somebody(dice));
    put(args, "sure", json_boolean(one_in(dice, 3)));
    if (one_in(dice, 4))
        put(args, "attrs", scenario_attributes(dice));
    return "observe";
}

const char *make_belief_query(struct dice *dice, json_t *args)
{
    const char *method = PICK(dice, "believes", "believes", "who", "where", "opinion", "trace");
    put(args, "truth", json_boolean(one_in(dice, 2)));
    if (strcmp(method, "trace") == 0)
        scenario_add_topic(dice, args, true);
    else
        put(args, "npc", somebody(dice));
    if (strcmp(method, "who") == 0)
        put(args, "attrs", scenario_attributes(dice));
    else if (strcmp(method, "opinion") == 0)
        put(args, "of", somebody(dice));
    else if (strcmp(method, "where") == 0)
        put(args, PICK(dice, "subject", "subject", "for"),
            numbered(dice, PICK(dice, "npc", "thing", "Task"), 4));
    return method;
}
