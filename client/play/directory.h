// What the whole town knows: the names of its people and places, and when the shops are open.
// People and places have the town's own numbers.
#pragma once

#include "client/sim/town/town.h"

struct resident {
    char id[20], name[48];
    const char *first_name, *last_name;
    bool is_alive, is_child, is_family, is_suspect;
};

struct location {
    char id[20], name[64];
    const char *trade; // NULL for a home
    bool is_open_at_night;
};

struct directory {
    int person_count, place_count;
    int barbers, store, theatre;
    struct resident people[TOWN_MAX_PEOPLE];
    struct location places[TOWN_MAX_PLACES];
};

void directory_fill(struct directory *directory, const struct town *town);

int directory_person(const struct directory *directory, const char *id); // or NONE
int directory_place(const struct directory *directory, const char *id);
bool directory_is_open(const struct directory *directory, int place, enum shift shift);

// These take a name off the line if they can. A first or last name alone may fit several people.
struct group directory_take_people(const struct directory *directory, const char **line);
int directory_take_place(const struct directory *directory, const char **line); // or NONE
