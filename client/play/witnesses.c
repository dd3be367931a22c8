#include "client/play/witnesses.h"

#include "client/play/looks.h"
#include "client/sim/town/hunt.h"
#include "client/sim/town/routine.h"

#define FEATURES_GLIMPSED 3
#define CHANCE_OF_A_MISTAKE 0.07
#define EXTROVERSION_OF_A_CHATTERBOX 0.6
#define CHANCE_OF_RECRUITING 0.7

// In a turn together. A walk or a voice can give the lover away even when the face has changed.
#define CHANCE_OF_KNOWING_THE_LOVER 1.0
#define CHANCE_THROUGH_A_DISGUISE 0.67
#define CHANCE_OF_PICKING_A_LOOKALIKE 0.15

// They search faces only once they have been made much of, so the lover has time to learn of them.
#define TURNS_BEFORE_SEARCHING 3
#define EXTROVERSION_OF_A_WITNESS 0.9

#define THE_NIGHT (23 * SIM_HOUR)

// Some are too frightened to speak at first, which gives each day something new to find.
static const struct {
    const char *deed;
    int speaks_from;
} parts[TRUE_WITNESSES + BRAGGARTS] = {
    {"slip out of the founder's house", 0},    {"climb over the founder's garden wall", 0},
    {"hurry down the founder's back lane", 2}, {"hide from the doctor's lantern", 4},
    {"weep at the founder's gate", 6},         {NULL, 0},
};

// The more salient, the likelier.
static int choose_feature(struct dice *dice, const struct face *chosen)
{
    for (;;) {
        int feature = dice_below(dice, FEATURE_COUNT);
        if (chosen->values[feature] == NONE && dice_chance(dice, features[feature].salience))
            return feature;
    }
}

// In the dark, one value can be taken for its neighbour.
static struct face glimpse(const struct face *face, struct dice *dice)
{
    struct face seen = looks_blank();
    for (int i = 0; i < FEATURES_GLIMPSED; i++) {
        int feature = choose_feature(dice, &seen);
        int value = face->values[feature];
        if (dice_chance(dice, CHANCE_OF_A_MISTAKE))
            value += value > 0 ? -1 : 1;
        seen.values[feature] = value;
    }
    return seen;
}

// What is to be their own account must not start as somebody else's. `value` may be NULL for any.
static void forget_gossip(struct game *game, int holder, const char *attr, const char *value)
{
    sim_send(game->sim, "forget", "{s:s, s:s, s:s, s:s*}", "npc", id_of(game, holder), "subject",
             FIGURE, "attr", attr, "value", value);
}

static void add_to_list(struct game *game, int holder, const char *attr, int person)
{
    forget_gossip(game, holder, attr, id_of(game, person));
    sim_send(game->sim, "implant", "{s:s, s:s, s:{s:[s]}, s:b}", "npc", id_of(game, holder),
             "subject", FIGURE, "attrs", attr, id_of(game, person), "secret",
             holder == game_lover(game));
}

static void tell_heir(struct game *game, int teller, const char *attr, int person)
{
    sim_send(game->sim, "tell", "{s:s, s:s, s:s, s:s, s:[s]}", "npc", id_of(game, teller), "to",
             id_of(game, game->players[SIDE_FAMILY].mind.person), "subject", FIGURE, "attr", attr,
             "value", id_of(game, person));
}

void witnesses_give_away(struct game *game, int person)
{
    add_to_list(game, game_lover(game), SEEN_BY, person);
}

// Whoever lives or works with the lover would have known them at once.
static bool could_be_witness(const struct game *game, int who)
{
    const struct person *person = &game->town.people[who];
    const struct person *lover = &game->town.people[game_lover(game)];
    return person->home != lover->home &&
           (person->workplace == NONE || person->workplace != lover->workplace);
}

static bool is_chatterbox(const struct game *game, int person)
{
    return game->town.people[person].extroversion >= EXTROVERSION_OF_A_CHATTERBOX;
}

static struct witness *enrol(struct game *game, int person, struct face seen, const char *deed,
                             int speaks_from)
{
    struct witness *witness = &game->witnesses[game->witness_count++];
    *witness = (struct witness){person, deed, seen, speaks_from, .knew_lover_on = NONE, NONE};
    witness->is_eager = speaks_from > 0 && is_chatterbox(game, person);
    return witness;
}

// From now on they say that they saw the figure, and are out and about to say it.
static void come_forward(struct game *game, const struct witness *witness)
{
    const char *npc = id_of(game, witness->person);
    if (!witness->is_recruit)
        game->town.people[witness->person].extroversion = EXTROVERSION_OF_A_WITNESS;
    add_to_list(game, witness->person, SEEN_BY, witness->person);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (witness->seen.values[i] != NONE)
            forget_gossip(game, witness->person, features[i].name,
                          witness->deed ? face_value(&witness->seen, i) : NULL);
    }
    if (!witness->deed) {
        sim_send(game->sim, "implant", "{s:s, s:s, s:o}", "npc", npc, "subject", FIGURE, "attrs",
                 face_attrs(&witness->seen));
        return;
    }
    sim_send(game->sim, "observe", "{s:s, s:s, s:o, s:b, s:I}", "npc", npc, "subject", FIGURE,
             "attrs", face_attrs(&witness->seen), "sure", true, "t", (json_int_t)THE_NIGHT);
    // As a misdeed, so that the lover does not volunteer it.
    sim_send(game->sim, "do", "{s:s, s:s, s:s, s:f, s:f, s:[s], s:I}", "actor",
             id_of(game, game_lover(game)), "task", witness->deed, "seen_as", FIGURE, "importance",
             0.6, "valence", -0.1, "witnesses", npc, "t", (json_int_t)THE_NIGHT);
}

const struct witness *witnesses_find(const struct game *game, int person)
{
    for (int i = 0; i < game->witness_count; i++) {
        if (game->witnesses[i].person == person)
            return &game->witnesses[i];
    }
    return NULL;
}

bool witnesses_recruit(struct game *game, int person, const struct face *tale)
{
    struct dice dice = game_dice(game, LUCK_RECRUIT, person);
    if (game->witness_count == MOST_WITNESSES || witnesses_find(game, person) ||
        !town_is_suspect(&game->town, person) || !is_chatterbox(game, person) ||
        looks_count(tale) < 2 || !dice_chance(&dice, CHANCE_OF_RECRUITING))
        return false;
    struct witness *recruit = enrol(game, person, *tale, NULL, game->turn);
    recruit->is_recruit = game->players[SIDE_LOVER].has_recruited[person] = true;
    come_forward(game, recruit);
    return true;
}

void witnesses_see_the_figure(struct game *game)
{
    const struct face *face = &game->town.people[game_lover(game)].face;
    struct group adults = town_suspects(&game->town), first = {0};
    struct dice dice = game_dice(game, LUCK_GLIMPSES, 0);
    dice_shuffle(&dice, adults.members, adults.count);
    sim_send(game->sim, "advance", "{s:I}", "t", (json_int_t)THE_NIGHT);
    json_t *truth = face_attrs(face), *seen_by = json_array();
    for (int i = 0; i < adults.count && game->witness_count < LENGTH_OF(parts); i++) {
        int person = adults.members[i];
        if (!could_be_witness(game, person))
            continue;
        const char *deed = parts[game->witness_count].deed;
        struct face source = deed ? *face : face_random(&dice);
        const struct witness *witness = enrol(game, person, glimpse(&source, &dice), deed,
                                              parts[game->witness_count].speaks_from);
        if (deed)
            json_array_append_new(seen_by, json_string(id_of(game, person)));
        if (witness->speaks_from == 0) {
            come_forward(game, witness);
            first.members[first.count++] = person;
        }
    }
    json_object_update_new(truth, json_pack("{s:o, s:[s]}", SEEN_BY, seen_by, RESEMBLES,
                                            id_of(game, game_lover(game))));
    sim_send(game->sim, "entity", "{s:s, s:s, s:s, s:o, s:f}", "id", FIGURE, "name",
             "the secret lover", "kind", "figure", "attrs", truth, "prestige", FIGURE_PRESTIGE);
    // The family has one name to start from, which may be the braggart's.
    int informant = first.members[dice_below(&dice, first.count)];
    tell_heir(game, informant, SEEN_BY, informant);
}

void witnesses_find_their_voices(struct game *game)
{
    for (int i = 0; i < TRUE_WITNESSES && game->turn > 0; i++) {
        if (game->witnesses[i].speaks_from == game->turn)
            come_forward(game, &game->witnesses[i]);
    }
}

static bool fits(const struct face *seen, const struct face *face)
{
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (seen->values[i] != NONE && seen->values[i] != face->values[i])
            return false;
    }
    return true;
}

static bool picks_out(struct game *game, struct witness *witness, int person, double chance)
{
    struct dice dice =
        game_dice(game, LUCK_PICKING_OUT, witness->person * TOWN_MAX_PEOPLE + person);
    if (game->turn < witness->speaks_from + TURNS_BEFORE_SEARCHING ||
        group_has(&witness->picked_out, person) || !dice_chance(&dice, chance))
        return false;
    witness->picked_out.members[witness->picked_out.count++] = person;
    add_to_list(game, witness->person, RESEMBLES, person);
    return true;
}

void witnesses_look_about(struct game *game)
{
    for (struct witness *witness = game->witnesses; witness < game->witnesses + LENGTH_OF(parts);
         witness++) {
        struct group company = routine_company(&game->town, witness->person);
        for (int i = 0; i < company.count; i++) {
            int person = company.members[i];
            if (person != game_lover(game) && town_is_suspect(&game->town, person) &&
                fits(&witness->seen, &game->town.people[person].face))
                picks_out(game, witness, person, CHANCE_OF_PICKING_A_LOOKALIKE);
        }
    }
}

void witnesses_report(struct game *game)
{
    const struct player *family = &game->players[SIDE_FAMILY];
    for (struct witness *witness = game->witnesses; witness < game->witnesses + game->witness_count;
         witness++) {
        const char *name = name_of(family, witness->person);
        if (witness->is_eager && witness->speaks_from == game->turn) {
            tell_heir(game, witness->person, SEEN_BY, witness->person);
            say(family, "%s sends you a note: \"I saw something that night. Come and find me.\"\n",
                name);
        }
        while (family->asked_on[witness->person] && witness->reported < witness->picked_out.count) {
            int person = witness->picked_out.members[witness->reported++];
            tell_heir(game, witness->person, RESEMBLES, person);
            say(family, "%s sends you a note: \"I could swear that it was %s.\"\n", name,
                name_of(family, person));
        }
    }
}

void witnesses_watch_mover(struct game *game)
{
    const struct player *player = game_mover(game);
    int lover = game_lover(game);
    for (struct witness *witness = game->witnesses; witness < game->witnesses + TRUE_WITNESSES;
         witness++) {
        if (player->side != SIDE_LOVER || !player_sees(player, witness->person) ||
            witness->studied_lover_on == game->turn)
            continue;
        witness->studied_lover_on = game->turn;
        bool looks_the_same = fits(&witness->seen, &game->town.people[lover].face);
        if (!picks_out(game, witness, lover,
                       looks_the_same ? CHANCE_OF_KNOWING_THE_LOVER : CHANCE_THROUGH_A_DISGUISE))
            continue;
        witness->knew_lover_on = game->turn;
        witnesses_give_away(game, witness->person);
        say(player, "%s stares at you a little too long, and then looks quickly away.\n",
            name_of(player, witness->person));
    }
}
