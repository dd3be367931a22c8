#include "client/play/plans_family.h"

#include "client/play/suspects.h"

#define TURNS_BEFORE_ASKING_AGAIN 8

static bool is_worth_asking(const struct player *player, int person)
{
    int asked_on = player->asked_on[person];
    if (!player_takes_for_witness(player, person))
        return false;
    int patience = notes_quote(&player->notes, person) ? TURNS_BEFORE_ASKING_AGAIN : 1;
    return !asked_on || player->turn - asked_on >= patience;
}

// One who is here, or else the one who was asked longest ago.
static int choose_witness(const struct computer *computer)
{
    const struct player *player = computer->player;
    int best = NONE;
    for (int i = 0; i < player->mind.directory->person_count; i++) {
        if (!is_worth_asking(player, i))
            continue;
        if (player_sees(player, i))
            return i;
        if (best == NONE || player->asked_on[i] < player->asked_on[best])
            best = i;
    }
    return best;
}

static bool ask_a_stranger(struct computer *computer)
{
    const struct player *player = computer->player;
    for (int i = 0; i < player->company.count; i++) {
        int person = player->company.members[i];
        if (player->mind.directory->people[person].is_suspect && !player->asked_on[person])
            return computer_choose(computer, "ask %s", name_of(player, person));
    }
    return false;
}

static bool send_a_relative(struct computer *computer)
{
    const struct player *player = computer->player;
    for (int i = 0; i < player->relative_count; i++) {
        const struct errand *errand = &player->errands[i];
        if (errand->place == NONE)
            return computer_choose(computer, "send %s to %s", name_of(player, errand->relative),
                                   computer_pick_business(computer));
    }
    return false;
}

static bool choose_from_the_crowd(struct computer *computer)
{
    const struct player *player = computer->player;
    struct suspects suspects;
    suspects_rank(&suspects, &player->notes, &player->mind);
    bool can_look = player->hours > 0 && !(computer->handicaps & IDLE_FAMILY);
    for (int i = 0; can_look && i < suspects.count; i++) {
        if (suspects.ranked[i].unseen > 0)
            return computer_choose(computer, "look at %s",
                                   name_of(player, suspects.ranked[i].person));
    }
    return computer_choose(computer, "accuse %s", name_of(player, suspects.ranked[0].person));
}

bool plans_family(struct computer *computer)
{
    struct player *player = computer->player;
    if (player->turn < TURNS && (player->hours == 0 || (computer->handicaps & IDLE_FAMILY)))
        return false;
    player_read_notes(player);
    if (player->turn == TURNS)
        return choose_from_the_crowd(computer);
    int witness = choose_witness(computer);
    if (witness != NONE && player_sees(player, witness))
        return computer_choose(computer, "ask %s", name_of(player, witness));
    if (witness != NONE && player->hours > 1)
        return computer_choose(computer, "go to %s", name_of(player, witness));
    if (player->hours > 1 && ask_a_stranger(computer))
        return true;
    return send_a_relative(computer);
}
