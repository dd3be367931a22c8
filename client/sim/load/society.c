#include "client/sim/load/society.h"

#define TRAIT_VALUES 4

static const struct {
    const char *name, *values[TRAIT_VALUES];
} traits[] = {
    {"hair", {"black", "brown", "fair", "red"}},
    {"eyes", {"brown", "blue", "green", "grey"}},
    {"build", {"slight", "wiry", "stocky", "stout"}},
    {"age", {"young", "grown", "middling", "old"}},
    {"cloak", {"russet", "blue", "undyed", "black"}},
    {"mark", {"none", "scar", "freckles", "tattoo"}},
};

static void start(struct life *life, struct event *event, const char *method, const char *key,
                  int npc)
{
    event_start(event, method, life->t);
    event_add_name(event_field(event, key, FIELD_WORD), "npc", npc);
}

static void describe(struct life *life, int npc)
{
    struct event event;
    start(life, &event, "entity", "id", npc);
    event_add_name(event_field(&event, "name", FIELD_WORD), "Villager", npc);
    event_add_word(event_field(&event, "kind", FIELD_WORD), "person");
    event_field(&event, "attrs", FIELD_MAP);
    for (int i = 0; i < LENGTH_OF(traits); i++) {
        event_add_word(&event, traits[i].name);
        event_add_word(&event, traits[i].values[dice_below(&life->social_dice, TRAIT_VALUES)]);
    }
    event_add_word(&event, "home");
    event_add_name(&event, "house", npc / LIFE_HOUSEHOLD);
    event_add_word(&event, "surname");
    event_add_name(&event, "Family", npc / LIFE_HOUSEHOLD);
    life->take(&event, life->context);
}

static void finish_relation(struct life *life, struct event *event, const char *kind)
{
    event_add_word(event_field(event, "kind", FIELD_WORD), kind);
    event_add_number(event, "affinity", (dice_below(&life->social_dice, 12) - 2) / 10.0);
    life->take(event, life->context);
}

static void relate(struct life *life, int npc)
{
    struct event event;
    int first = npc - npc % LIFE_HOUSEHOLD;
    for (int other = first; other < first + LIFE_HOUSEHOLD && other < life->plan.npcs; other++) {
        if (other == npc)
            continue;
        start(life, &event, "relate", "npc", npc);
        event_add_name(event_field(&event, "other", FIELD_WORD), "npc", other);
        finish_relation(life, &event, "family");
    }
    start(life, &event, "relate", "npc", npc);
    life_add_neighbour(life, &life->social_dice, event_field(&event, "other", FIELD_WORD), npc);
    finish_relation(life, &event, "friend");
}

void society_introduce(struct life *life)
{
    for (int npc = 0; npc < life->plan.npcs; npc++)
        describe(life, npc);
    for (int npc = 0; npc < life->plan.npcs; npc++)
        relate(life, npc);
}

void society_mingle(struct life *life, int npc, const char *place)
{
    struct dice *dice = &life->social_dice;
    struct event event;
    if (dice_chance(dice, 0.5)) {
        start(life, &event, "observe", "npc", npc);
        life_add_neighbour(life, dice, event_field(&event, "subject", FIELD_WORD), npc);
        event_add_word(event_field(&event, "place", FIELD_WORD), place);
        life->take(&event, life->context);
    }
    if (dice_chance(dice, 0.25)) {
        start(life, &event, "converse", "npc", npc);
        life_add_neighbour(life, dice, event_field(&event, "other", FIELD_WORD), npc);
        event_add_word(event_field(&event, "place", FIELD_WORD), place);
        life_add_neighbour(life, dice, event_field(&event, "nearby", FIELD_LIST), npc);
        life->take(&event, life->context);
    }
}
