#include "client/play/moving.h"

#include "client/play/screens.h"
#include "client/play/witnesses.h"
#include "client/sim/town/routine.h"

static void part(struct player *player)
{
    player->partner = NONE;
    json_decref(player->thread);
    player->thread = NULL;
}

static void observe(struct game *game, int person, bool closely)
{
    const struct player *player = game_mover(game);
    sim_send(game->sim, "observe", "{s:s, s:s, s:s, s:b}", "npc", id_of(game, player->mind.person),
             "subject", id_of(game, person), "place", game->town.places[player->place].id, "sure",
             closely);
}

static void enter(struct game *game, int place, const struct group *company)
{
    struct player *player = game_mover(game);
    part(player);
    player->place = place;
    player->company = *company;
    for (int i = 0; i < company->count; i++)
        observe(game, company->members[i], false);
}

void moving_arrive(struct game *game, int place)
{
    int person = game_mover(game)->mind.person;
    game->town.people[person].whereabouts = place;
    struct group company = routine_company(&game->town, person);
    enter(game, place, &company);
}

void moving_watch_the_crowd(struct game *game)
{
    struct group crowd = town_suspects(&game->town);
    enter(game, game->town.theatre, &crowd);
}

bool moving_has_time(const struct player *player)
{
    if (player->hours == 0 && player->turn < TURNS)
        say(player, "There is no time for that this %s. Type `next`.\n", turn_part(player->turn));
    else if (player->hours == 0)
        say(player, "The attorney is on the stage. It is time to `accuse` somebody.\n");
    return player->hours > 0;
}

static bool travel(struct game *game, int place)
{
    struct player *player = game_mover(game);
    if (!directory_is_open(&game->directory, place, turn_shift(game->turn))) {
        say(player, "%s is closed until the morning.\n", place_name(player, place));
        return false;
    }
    if (!moving_has_time(player))
        return false;
    player->hours--;
    moving_arrive(game, place);
    screen_scene(player, "You are at");
    return true;
}

void moving_go(struct game *game, int place)
{
    struct player *player = game_mover(game);
    if (place == player->place)
        say(player, "You are already there.\n");
    else
        travel(game, place);
}

// Wherever somebody is missed, there is a neighbour or a workmate who knows where they went.
void moving_seek(struct game *game, int person)
{
    struct player *player = game_mover(game);
    const char *name = name_of(player, person);
    if (player_sees(player, person)) {
        say(player, "%s is right here.\n", name);
        return;
    }
    int place = player_expects(player, person);
    if (place == NONE) {
        say(player, "You do not know where to look for %s.\n", name);
        return;
    }
    if ((place != player->place && !travel(game, place)) || player_sees(player, person))
        return;
    int truly = game->town.people[person].whereabouts;
    if (truly == place) {
        say(player, "%s is too young to talk to.\n", name);
        return;
    }
    char attr[WHEREABOUTS_SIZE];
    notes_name_whereabouts(attr, turn_day(game->turn), turn_shift(game->turn));
    sim_send(game->sim, "implant", "{s:s, s:s, s:{s:s}}", "npc", id_of(game, player->mind.person),
             "subject", id_of(game, person), "attrs", attr, id_of_whereabouts(game, person));
    say(player, "%s is not here. A neighbour says to try %s.\n", name, place_name(player, truly));
}

static bool is_meeting(const struct player *player, int person)
{
    return player->partner == person && player->questions > 0;
}

bool moving_can_meet(const struct player *player, int person)
{
    if (!player_sees(player, person)) {
        say(player, "%s is not here. Try `go to %s`.\n", name_of(player, person),
            name_of(player, person));
        return false;
    }
    return is_meeting(player, person) || moving_has_time(player);
}

void moving_stay_an_hour(struct game *game)
{
    part(game_mover(game));
    game_mover(game)->hours--;
    witnesses_watch_mover(game);
}

void moving_meet(struct game *game, int person)
{
    struct player *player = game_mover(game);
    if (is_meeting(player, person))
        return;
    moving_stay_an_hour(game);
    player->partner = person;
    player->questions = QUESTIONS_AN_HOUR;
    observe(game, person, true);
}

void moving_study(struct game *game, int person)
{
    struct player *player = game_mover(game);
    if (game->turn == TURNS && !player_sees(player, person)) {
        say(player, "%s cannot be the lover.\n", name_of(player, person));
        return;
    }
    if (!moving_can_meet(player, person))
        return;
    moving_meet(game, person);
    screen_person(player, person);
}
