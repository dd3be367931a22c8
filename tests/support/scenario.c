#include "store/base/number.h"
#include "tests/support/scenario_parts.h"

const char *const scenario_worlds[SCENARIO_WORLDS] = {"default", "остров"};

static void add_details(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    if (one_in(dice, 2))
        put(args, "objects",
            several(dice, "thing", one_in(dice, 2) ? 8 : 300, one_in(dice, 8) ? 30 : 2));
    if (one_in(dice, 3))
        put(args, "place", numbered(dice, "place", 3));
    if (one_in(dice, 3))
        put(args, "importance", json_real(roll(dice, 1001) / 1000.0));
    if (one_in(dice, 4))
        put(args, "witnesses",
            several(dice, "npc", one_in(dice, 2) ? SCENARIO_GOSSIPS : scenario->npcs, 4));
    if (one_in(dice, 8))
        put(args, "with", several(dice, "npc", scenario->npcs + 2, 3));
    if (one_in(dice, 8))
        put(args, PICK(dice, "target", "seen_as"), numbered(dice, "npc", scenario->npcs + 2));
    if (one_in(dice, 6))
        put(args, PICK(dice, "why", "text", "key"), numbered(dice, "слово", 12));
    if (one_in(dice, 10))
        put(args, "data", json_pack("{s:[if]}", "roll", roll(dice, 5), 0.25));
    if (one_in(dice, 3))
        put(args, "valence", json_real(roll(dice, 21) / 10.0 - 1));
    if (one_in(dice, 16))
        put(args, PICK(dice, "pinned", "secret"), json_true());
}

static const char *make_deed(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    int64_t t = scenario->clock;
    if (one_in(dice, 12))
        t -= roll(dice, one_in(dice, 2) ? 100 : 40 * DAY);
    if (!one_in(dice, 20))
        put(args, "t", json_integer(t));
    put(args, "actor", numbered(dice, "npc", one_in(dice, 2) ? 2 : scenario->npcs));
    if (one_in(dice, 12))
        return "stop";
    put(args, "task", several(dice, "Task", 2, 4));
    if (one_in(dice, 2))
        add_details(scenario, args);
    if (one_in(dice, 3))
        return "begin";
    if (one_in(dice, 12))
        scenario_add_consequences(dice, args);
    if (one_in(dice, 3))
        put(args, "end", json_integer(t + roll(dice, one_in(dice, 6) ? 3 * DAY : 200)));
    return "do";
}

static const char *make_entity(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    put(args, "id", numbered(dice, "npc", one_in(dice, 2) ? SCENARIO_GOSSIPS : scenario->npcs + 4));
    put(args, PICK(dice, "name", "kind"), numbered(dice, "Name", 5));
    put(args, PICK(dice, "salience", "prestige", "memory", "extroversion"),
        json_real((1 + roll(dice, 9)) / 10.0));
    put(args, PICK(dice, "unset", "affords"), several(dice, "attr", 4, 2));
    put(args, "attrs", scenario_attributes(dice));
    if (one_in(dice, 4))
        put(args, "archetype", json_string(PICK(dice, "drunk", "drunk", "none")));
    if (one_in(dice, 2))
        put(args, "groups", one_in(dice, 6) ? json_array() : several(dice, "group", 3, 3));
    if (one_in(dice, 3))
        put(args, "dead", json_boolean(one_in(dice, 5)));
    if (one_in(dice, 4))
        put(args, "t",
            json_integer(scenario->clock - roll(dice, (int)min_i64(scenario->clock, DAY) + 1)));
    return "entity";
}

static const char *make_context(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    put(args, "npc", numbered(dice, "npc", 3));
    put(args, "t", json_integer(scenario->clock));
    json_t *levels = json_object();
    for (int left = roll(dice, 4); left > 0; left--)
        put(levels, path_of("Task%d", roll(dice, 24)).text, json_real(roll(dice, 5) / 4.0));
    put(args, PICK(dice, "states", "states", "goals"), levels);
    return "context";
}

static const char *make_look(struct scenario *scenario, json_t *args)
{
    struct dice *dice = &scenario->dice;
    put(args, "npc", numbered(dice, "npc", 3));
    put(args, "t", json_integer(scenario->clock - (one_in(dice, 8) ? roll(dice, 900) : 0)));
    json_t *things = several(dice, one_in(dice, 3) ? "npc" : "thing", 8, 5);
    if (one_in(dice, 3))
        json_array_append_new(things, json_pack("{s:o, s:i}", "id", numbered(dice, "thing", 8),
                                                "state", roll(dice, 3)));
    put(args, "objects", things);
    if (!one_in(dice, 4))
        put(args, "place", numbered(dice, "place", 3));
    if (one_in(dice, 2))
        put(args, "looking_for", numbered(dice, PICK(dice, "thing", "Task", "attr"), 3));
    return "see";
}

static const char *make_rules(struct dice *dice, json_t *args)
{
    put(args, "rules",
        parse("{%s}",
              PICK(dice, "'forgetting': {'threshold': 0.2}", "'forgetting.threshold': 0",
                   "'forgetting': {'mode': 'paper'}", "'forgetting': null",
                   "'limits': {'episodes': 12, 'lines': 4, 'pinned': 3, 'held_objects': 5}",
                   "'limits': null", "'max_jump_days': 2", "'max_jump_days': 90", "'seed': 7",
                   "'episodes': {'continue_minutes': 30, 'importance': 0.5}", "'episodes': null",
                   "'beliefs': {'fallibility': 40, 'lying': 100}, 'rumours.transference': 0.2",
                   "'beliefs': {'fallibility': 10, 'eyes_win': false, 'confabulation': 0.05}",
                   "'attention': {'per_look': 3, 'minutes': 900}, 'limits.sightings': 6",
                   "'timing.learn': true",
                   ("'archetypes.drunk': {'beliefs': {'fallibility': 30, 'decay': 0.7}, "
                    "'forgetting.threshold': 0.25, 'attention.per_look': 2, 'timing.learn': true}"),
                   "'archetypes': {'drunk': {'evidence.observation': 4}, 'sage': {}}",
                   "'timing': {'learn': true, 'during': 'Task1', 'day_bags': 'uncommon'}",
                   "'timing': null", "'timing': {'day.kept': 1, 'pair.kept': 2, 'week.kept': 1}",
                   "'timing.chronobags': false",
                   "'limits': {'storings': 9, 'activities': 5, 'habits': 7}",
                   "'beliefs.fallibility': 0, 'conversation.eavesdropping': 0.5",
                   "'limits': {'facets': 6, 'evidence': 2, 'relations': 2}",
                   "'limits': {'residues': 1, 'lies': 1, 'told': 1, 'shared_deeds': 2}",
                   ("'opinion': {'ties.rival': -1, 'small_deeds': 0.1, 'grave': 0.01}, "
                    "'limits.members': 3"),
                   "'attributes.attr1.visible': false, 'salience.kinds': {'rival': 4}",
                   "'attributes.attr0': {'volatility': 5, 'mutates_to': {'value1': ['z', 'y']}}")));
    json_incref(json_object_get(args, "rules")); // parse keeps a reference of its own
    return "configure";
}

struct step scenario_write(struct scenario *scenario)
{
    struct dice *dice = &scenario->dice;
    const char *world = scenario_worlds[one_in(dice, 5)];
    json_t *args = json_pack("{s:s, s:s, s:I}", "world", world, "client", "game", "seq",
                             (json_int_t)++scenario->seq);
    scenario->clock += roll(dice, one_in(dice, 25) ? DAY : 20);
    int kind = roll(dice, 100);
    if (kind < 2) {
        scenario->clock += roll(dice, one_in(dice, 6) ? 40 * DAY : 3 * DAY);
        put(args, "t", json_integer(scenario->clock));
        return (struct step){"advance", args};
    }
    if (kind < 4)
        return (struct step){make_rules(dice, args), args};
    if (kind < 10)
        return (struct step){make_entity(scenario, args), args};
    if (kind < 13)
        return (struct step){make_context(scenario, args), args};
    if (kind < 20)
        return (struct step){make_look(scenario, args), args};
    if (kind < (scenario->upheaval ? 40 : 22))
        return (struct step){make_lifecycle_write(scenario, args), args};
    if (kind >= 94)
        return (struct step){make_society_write(scenario, args), args};
    if (kind < 52)
        return (struct step){make_belief_write(scenario, args), args};
    if (kind < 62)
        return (struct step){make_speech_write(scenario, args), args};
    return (struct step){make_deed(scenario, args), args};
}

struct step scenario_query(struct dice *dice, int npcs)
{
    json_t *args = json_pack("{s:s}", "world", scenario_worlds[roll(dice, SCENARIO_WORLDS)]);
    if (one_in(dice, 8))
        return (struct step){make_society_query(dice, args), args};
    if (one_in(dice, 8))
        return (struct step){make_speech_query(dice, args), args};
    if (one_in(dice, 3))
        return (struct step){make_belief_query(dice, args), args};
    const char *method = PICK(dice, "recall", "recall", "why", "ask", "ask", "story", "brief",
                              "describe", "stats", "npcs", "worlds", "digest", "configure", "when",
                              "associate", "concepts", "stm", "saves");
    if (strcmp(method, "recall") == 0) {
        put(args, "npc", numbered(dice, one_in(dice, 5) ? "thing" : "npc", npcs));
        put(args, "when", json_string(PICK(dice, "today", "last night", "the last 400 days")));
    } else if (strcmp(method, "why") == 0) {
        put(args, "npc", numbered(dice, "npc", npcs));
        put(args, "task", numbered(dice, "Task", 2));
    } else if (strcmp(method, "ask") == 0) {
        const char *stem = PICK(dice, "npc", "name");
        const char *lead = PICK(dice, "what did", "what does", "where does", "why did", "who told",
                                "who knows about", "when did");
        const char *rest =
            PICK(dice, "do this week", "see", "hear today", "usually do", "do that",
                 "think of npc1", "know about npc2", "think thing1 is", "last Task1", "");
        put(args, "question",
            json_sprintf("%s %s%d %s?", lead, stem, roll(dice, SCENARIO_GOSSIPS), rest));
        if (one_in(dice, 2)) {
            put(args, "npc", numbered(dice, "npc", SCENARIO_GOSSIPS));
            put(args, "listener", numbered(dice, "npc", SCENARIO_GOSSIPS + 1));
        }
    } else if (strcmp(method, "story") == 0 || strcmp(method, "brief") == 0) {
        put(args, "npc", numbered(dice, "npc", SCENARIO_GOSSIPS));
        put(args, "listener", numbered(dice, "npc", SCENARIO_GOSSIPS + 1));
        put(args, *method == 's' ? "sentences" : "max_bytes",
            json_integer(1 + roll(dice, *method == 's' ? 20 : 2000)));
    } else if (strcmp(method, "when") == 0) {
        put(args, "npc", numbered(dice, "npc", 3));
        put(args, "about", numbered(dice, PICK(dice, "Task", "place"), 2));
    } else if (strcmp(method, "associate") == 0) {
        put(args, "npc", numbered(dice, "npc", 3));
        put(args, "bag", json_string(PICK(dice, "day", "pair", "week", "usual")));
        put(args, "ago", json_integer(roll(dice, 3)));
        put(args, PICK(dice, "part", "task"),
            json_string(PICK(dice, "night", "around noon", "Task0")));
    } else if (strcmp(method, "concepts") == 0 || strcmp(method, "stm") == 0) {
        put(args, "npc", numbered(dice, "npc", 3));
    } else if (strcmp(method, "describe") == 0) {
        put(args, "id", numbered(dice, "npc", npcs));
    }
    return (struct step){method, args};
}

void scenario_stream(struct scenario *scenario, struct peer *peer, int64_t last_seq)
{
    while (scenario->seq < last_seq) {
        struct step step = scenario_write(scenario);
        peer_notify(peer, step.method, step.args);
        json_decref(step.args);
    }
}

const char *scenario_digests(struct peer *peer)
{
    const char *first = digest_of(peer, scenario_worlds[0]);
    return json_string_value(
        keep(json_sprintf("%s %s", first, digest_of(peer, scenario_worlds[1]))));
}

int64_t scenario_last_seq(struct peer *peer)
{
    int64_t highest = 0;
    for (size_t i = 0; i < SCENARIO_WORLDS; i++) {
        int64_t seq =
            integer_at(call(peer, "hello", "{'world': '%s', 'client': 'game'}", scenario_worlds[i]),
                       "last_seq");
        highest = seq > highest ? seq : highest;
    }
    return highest;
}
