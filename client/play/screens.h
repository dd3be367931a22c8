// What a player is shown during the week.
#pragma once

#include "client/play/player.h"

void screen_heading(const struct player *player);

// What the character has heard since its notes were last read.
void screen_news(struct player *player);

// `opening` goes before the name of any place but home.
void screen_scene(struct player *player, const char *opening);
void screen_places(const struct player *player);
void screen_notebook(struct player *player);
void screen_person(struct player *player, int person);
void screen_own_face(const struct player *player);

// By the notebook, or else by `description` alone.
void screen_suspects(struct player *player, const struct face *description, bool all);
