#include "client/play/errands.h"

#include "client/play/moving.h"
#include "client/play/talking.h"
#include "client/play/words.h"
#include "client/sim/town/routine.h"

#define PEOPLE_ASKED 3

void errands_enlist(struct game *game)
{
    struct player *family = &game->players[SIDE_FAMILY];
    for (int i = 1; i < game->town.heir_count && family->relative_count < MOST_RELATIVES; i++)
        family->errands[family->relative_count++] = (struct errand){game->town.heirs[i], NONE};
}

// The relative is back where they were before the player could come across them.
static void ask_around(struct game *game, struct errand *errand, int first)
{
    struct person *relative = &game->town.people[errand->relative];
    int origin = relative->whereabouts;
    relative->whereabouts = errand->place;
    struct group company = routine_company(&game->town, errand->relative);
    relative->whereabouts = origin;
    struct dice dice = game_dice(game, LUCK_ERRAND, errand->relative);
    dice_shuffle(&dice, company.members, company.count);
    struct group *asked = &errand->asked;
    asked->count = 0;
    if (group_has(&company, first))
        asked->members[asked->count++] = first;
    for (int i = 0; i < company.count && asked->count < PEOPLE_ASKED; i++) {
        if (company.members[i] != first && game->directory.people[company.members[i]].is_suspect)
            asked->members[asked->count++] = company.members[i];
    }
    for (int i = 0; i < asked->count; i++)
        talking_interview(game, errand->relative, asked->members[i], NULL);
}

void errands_send(struct game *game, struct errand *errand, int place, int person)
{
    struct player *player = game_mover(game);
    const char *name = name_of(player, errand->relative);
    if (errand->place != NONE) {
        say(player, "%s is already out asking.\n", name);
    } else if (place != NONE &&
               !directory_is_open(&game->directory, place, turn_shift(game->turn))) {
        say(player, "%s is closed until the morning.\n", place_name(player, place));
    } else if (moving_has_time(player)) {
        moving_stay_an_hour(game);
        errand->place = place != NONE ? place : game->town.people[person].whereabouts;
        ask_around(game, errand, person);
        say(player, "You send %s to %s%s, and will hear back by %s %s.\n", name,
            place != NONE ? "" : "find ",
            place != NONE ? place_name(player, place) : name_of(player, person),
            turn_weekday(game->turn + 1), turn_part(game->turn + 1));
    }
}

static void pass_on(struct game *game, int relative, int heir)
{
    json_t *page = game_beliefs_of_figure(game, relative);
    json_t *attrs = json_object();
    size_t i;
    const char *attr;
    json_t *facet;
    json_array_foreach (json_object_get(page, "facets"), i, facet)
        json_object_set(attrs, text_at(facet, "attr"), facet);
    json_object_foreach (attrs, attr, facet)
        sim_send(game->sim, "tell", "{s:s, s:s, s:s, s:s}", "npc", id_of(game, relative), "to",
                 id_of(game, heir), "subject", FIGURE, "attr", attr);
    json_decref(attrs);
    json_decref(page);
    talking_ask_for_clues(game, heir, relative, NULL);
}

void errands_report(struct game *game)
{
    struct player *family = &game->players[SIDE_FAMILY];
    for (struct errand *errand = family->errands; errand < family->errands + family->relative_count;
         errand++) {
        if (errand->place == NONE)
            continue;
        say(family, "%s is back from %s, having %s", name_of(family, errand->relative),
            place_name(family, errand->place),
            errand->asked.count > 0 ? "asked " : "found nobody to ask");
        for (int i = 0; i < errand->asked.count; i++)
            say(family, "%s%s", words_joint(i, errand->asked.count),
                name_of(family, errand->asked.members[i]));
        say(family, ".\n");
        pass_on(game, errand->relative, family->mind.person);
        errand->place = NONE;
    }
}
