#include "client/play/disguises.h"

#include "client/play/looks.h"
#include "client/play/moving.h"
#include "client/sim/town/routine.h"

#include <string.h>

// The whole town is smartening up for the theatre, so a change alone proves nothing.
#define CUSTOMERS_A_MORNING 4
#define CHANCE_OF_CHANGING_A_FEATURE 0.5

int disguises_shop(const struct directory *directory, int feature)
{
    if (!features[feature].changeable)
        return NONE;
    return strcmp(features[feature].name, "glasses") == 0 ? directory->store : directory->barbers;
}

static void change(struct game *game, int who, const struct face *face)
{
    struct person *person = &game->town.people[who];
    if (memcmp(face, &person->face, sizeof *face) == 0)
        return;
    person->face = *face;
    sim_send(game->sim, "entity", "{s:s, s:o}", "id", person->id, "attrs", face_attrs(face));
    struct group company = routine_company(&game->town, who);
    json_t *witnesses = json_array();
    for (int i = 0; i < company.count; i++)
        json_array_append_new(witnesses, json_string(id_of(game, company.members[i])));
    sim_send(game->sim, "do", "{s:s, s:s, s:s, s:f, s:o}", "actor", person->id, "task",
             person->whereabouts == game->directory.store ? TASK_NEW_GLASSES : TASK_NEW_HAIR,
             "place", id_of_whereabouts(game, who), "importance", 0.45, "witnesses", witnesses);
}

// They drop in at a shop on their way to wherever they spend the morning.
void disguises_serve_customers(struct game *game)
{
    struct group suspects = town_suspects(&game->town);
    struct dice dice = game_dice(game, LUCK_CUSTOMERS, 0);
    for (int i = 0; i < CUSTOMERS_A_MORNING && turn_shift(game->turn) == SHIFT_DAY; i++) {
        int who = suspects.members[dice_below(&dice, suspects.count)];
        struct person *person = &game->town.people[who];
        int destination = person->whereabouts;
        person->whereabouts = i == 0 ? game->directory.store : game->directory.barbers;
        struct face face = person->face, other = face_unlike(&face, true, &dice);
        for (int feature = 0; feature < FEATURE_COUNT; feature++) {
            if (disguises_shop(&game->directory, feature) == person->whereabouts &&
                dice_chance(&dice, CHANCE_OF_CHANGING_A_FEATURE))
                face.values[feature] = other.values[feature];
        }
        if (who != game_lover(game))
            change(game, who, &face);
        person->whereabouts = destination;
    }
}

static bool can_change_here(const struct player *player, int feature)
{
    int shop = disguises_shop(player->mind.directory, feature);
    if (shop == NONE)
        say(player,
            "Nobody can do anything about your %s. Only hair, eyebrows and glasses change.\n",
            looks_noun(feature));
    else if (shop != player->place)
        say(player, "For your %s, go to %s, which is open in the morning.\n", looks_noun(feature),
            place_name(player, shop));
    return shop == player->place;
}

void disguises_put_on(struct game *game, const struct face *wanted)
{
    struct player *player = game_mover(game);
    const struct face *own = &game->town.people[player->mind.person].face;
    struct face face = *own;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (wanted->values[i] == NONE)
            continue;
        if (!can_change_here(player, i))
            return;
        face.values[i] = wanted->values[i];
    }
    if (memcmp(&face, own, sizeof face) == 0) {
        say(player, "That is how you look already.\n");
        return;
    }
    if (!moving_has_time(player))
        return;
    moving_stay_an_hour(game);
    change(game, player->mind.person, &face);
    say(player, "An hour later you have ");
    say_looks(player, wanted);
    say(player, player->company.count > 0 ? ". It has not gone unnoticed.\n" : ".\n");
}
