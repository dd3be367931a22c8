// Those who glimpsed the lover, and whom they take for that figure afterwards.
#pragma once

#include "client/play/game.h"

void witnesses_see_the_figure(struct game *game);

// Those who have kept quiet until this turn begin to talk.
void witnesses_find_their_voices(struct game *game);

// True or false, or NULL.
const struct witness *witnesses_find(const struct game *game, int person);

// Each may pick out an innocent in the same place, who happens to fit what they saw.
void witnesses_look_about(struct game *game);

// The eager write to the heir, and those who have been questioned say whom they have picked out.
void witnesses_report(struct game *game);

// The mover stays long enough to be looked at, which matters only to the lover.
void witnesses_watch_mover(struct game *game);

// Somebody who loves to talk may take the lover's tale for their own memory. True if they do.
bool witnesses_recruit(struct game *game, int person, const struct face *tale);

// The lover finds out that this person is one of them.
void witnesses_give_away(struct game *game, int person);
