// Questioning people, and lying to them.
#pragma once

#include "client/play/game.h"

// The usual questions, put by anybody. The answers go on the screen of `watcher`, unless it is
// NULL.
void talking_interview(struct game *game, int asker, int other, struct player *watcher);

// The deeds that `other` would bring up as clues.
void talking_ask_for_clues(struct game *game, int asker, int other, struct player *watcher);

// These are the mover's. The question is NULL for the usual ones. It is false, and costs nothing,
// if the question cannot be read; `excuse` is then what the other would say to it.
#define EXCUSE_SIZE sizeof((struct hearsay_error){0}.text)
bool talking_ask(struct game *game, int person, const char *question, char excuse[EXCUSE_SIZE]);

// `resembles` may be NONE.
void talking_lie(struct game *game, int person, const struct face *description, int resembles);
