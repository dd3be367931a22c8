// All that passes between a shaman and the daemon.
#pragma once

#include "client/sim/shaman/shaman.h"

// Her active and preactive goals, which make things salient.
void mind_want(struct sim *sim, const struct shaman *shaman);

// Opens the tasks on the way down to her chore, each with its goal as the reason.
void mind_begin_chore(struct sim *sim, struct shaman *shaman);

// An atomic action of that chore, with the first `used` of the things that she has found.
void mind_act(struct sim *sim, const struct shaman *shaman, const char *action, int used);

// An atomic action of a search task within the chore.
void mind_search(struct sim *sim, const struct shaman *shaman, const struct need *need,
                 const char *action);

// A thing in her room and in her perception field that meets the need, or NONE.
int mind_at_hand(struct sim *sim, const struct shaman *shaman, const struct need *need);

// She looks at her room, and may be tempted. With a `need`, it gives the thing that she has found,
// or else NONE and a new `lead`.
int mind_look(struct sim *sim, struct shaman *shaman, const struct need *need);

// Counts a phantom, unless the thing is still in her perception field.
void mind_attend(struct shaman *shaman, int thing);
