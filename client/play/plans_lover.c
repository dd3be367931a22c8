#include "client/play/plans_lover.h"

#include "client/play/disguises.h"
#include "client/play/looks.h"
#include "client/play/story.h"
#include "client/play/suspects.h"

#define TURNS_OF_LISTENING 2 // before it chooses whom to frame
#define TURN_TO_LIE_LOW 10   // a tale has no time to travel now, and any stranger may be a witness
#define SCORE_OF_A_KNOWN_FEATURE 0.03

static bool uses(const struct computer *computer, enum handicap tactic)
{
    return !(computer->handicaps & (int)tactic);
}

static bool is_in_danger(const struct computer *computer)
{
    const struct player *player = computer->player;
    for (int i = 0; i < player->company.count && uses(computer, NO_AVOIDING); i++) {
        if (player_takes_for_witness(player, player->company.members[i]))
            return true;
    }
    return false;
}

// Whoever the talk already points at, or with no talk to go by, the best known face.
static bool frame_somebody(struct computer *computer)
{
    const struct player *player = computer->player;
    struct suspect best = {NONE};
    for (int i = 0; i < player->mind.directory->person_count; i++) {
        if (!player->mind.directory->people[i].is_suspect || i == player->mind.person ||
            player_takes_for_witness(player, i))
            continue;
        struct profile profile = notes_profile(&player->mind, i);
        struct suspect suspect = suspect_weigh(&player->notes, i, &profile);
        suspect.score += SCORE_OF_A_KNOWN_FEATURE * looks_count(&profile.face);
        best = best.person == NONE || suspect.score > best.score ? suspect : best;
    }
    return computer_choose(computer, "frame %s", name_of(player, best.person));
}

// What that shop could still change, and to what: anything but what the lover is said to have.
static struct face wanted_from(struct computer *computer, int shop, const struct face *own)
{
    const struct player *player = computer->player;
    struct face wanted = looks_blank(), said = notes_description(&player->notes);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (disguises_shop(player->mind.directory, i) != shop ||
            own->values[i] != player->face_that_night.values[i])
            continue;
        do
            wanted.values[i] = dice_below(&computer->dice, feature_count_values(i));
        while (wanted.values[i] == own->values[i] || wanted.values[i] == said.values[i] ||
               (wanted.values[i] == player->story.values[i] && feature_count_values(i) > 3));
    }
    return wanted;
}

static bool disguise(struct computer *computer)
{
    const struct player *player = computer->player;
    const struct directory *directory = player->mind.directory;
    const int shops[LENGTH_OF(computer->shopped_on)] = {directory->barbers, directory->store};
    struct face own = notes_profile(&player->mind, player->mind.person).face;
    for (int i = 0; i < LENGTH_OF(shops); i++) {
        struct face wanted = wanted_from(computer, shops[i], &own);
        if (looks_count(&wanted) == 0)
            continue;
        FILE *line =
            player->place == shops[i] ? fmemopen(computer->line, COMPUTER_LINE_SIZE, "w") : NULL;
        if (line) {
            fputs("change to ", line);
            looks_put(line, &wanted);
            return fclose(line) == 0;
        }
        if (player->hours > 1 && computer->shopped_on[i] != player->turn + 1) {
            computer->shopped_on[i] = player->turn + 1;
            return computer_choose(computer, "go to %s", place_name(player, shops[i]));
        }
    }
    return false;
}

// Having asked first, it knows whether this is a witness.
static bool should_tell_partner(const struct computer *computer)
{
    const struct player *player = computer->player;
    return player->scapegoat != NONE && player->partner != NONE &&
           player->told_on[player->partner] != player->turn + 1 &&
           !(uses(computer, NO_AVOIDING) && player_takes_for_witness(player, player->partner));
}

static bool lie_low(struct computer *computer, bool is_safe)
{
    const struct player *player = computer->player;
    if (player->place != notes_profile(&player->mind, player->mind.person).home)
        return computer_choose(computer, "go home");
    return !is_safe && computer_choose(computer, "go to %s", computer_pick_business(computer));
}

bool plans_lover(struct computer *computer)
{
    struct player *player = computer->player;
    if (player->hours == 0 && !should_tell_partner(computer))
        return false;
    player_read_notes(player);
    bool has_listened = player->turn >= TURNS_OF_LISTENING || !uses(computer, NO_LISTENING);
    if (uses(computer, NO_LYING) && player->scapegoat == NONE && has_listened)
        return frame_somebody(computer);
    if (should_tell_partner(computer))
        return computer_choose(computer, "tell %s", name_of(player, player->partner));
    if (player->hours == 0)
        return false;
    bool is_safe = !is_in_danger(computer);
    if (uses(computer, NO_AVOIDING) && player->turn >= TURN_TO_LIE_LOW)
        return lie_low(computer, is_safe);
    if (uses(computer, NO_DISGUISE) && turn_shift(player->turn) == SHIFT_DAY && is_safe &&
        disguise(computer))
        return true;
    bool talks = uses(computer, NO_LISTENING) || uses(computer, NO_LYING);
    int hearer = talks && is_safe ? story_hearer(player) : NONE;
    if (hearer != NONE)
        return computer_choose(computer, uses(computer, NO_LISTENING) ? "ask %s" : "tell %s",
                               name_of(player, hearer));
    if (!is_safe || (talks && player->hours > 1))
        return computer_choose(computer, "go to %s", computer_pick_business(computer));
    return false;
}
