// All that one side has: a mind, what is in sight, and what it has itself decided. The screens and
// the computer's play are given this and not the game, so they cannot show or use anything else.
#pragma once

#include "client/play/notes.h"

#define TURNS 13 // from Tuesday morning to Monday morning; the will is read that evening
#define HOURS_A_TURN 3
#define QUESTIONS_AN_HOUR 5
#define LOOKS_AT_THE_THEATRE 4
#define MOST_RELATIVES 3

enum side {
    SIDE_LOVER, // moves first
    SIDE_FAMILY,
    SIDE_COUNT,
};

extern const char *const side_names[SIDE_COUNT];

struct player {
    enum side side;
    struct mind mind;
    FILE *screen; // NULL if nobody is watching
    struct notes notes;

    int turn;  // TURNS at the theatre
    int hours; // that are left, or there the close looks
    int place;
    struct group company;

    int partner, questions; // with whom this hour is being spent, or NONE, and how many are left
    json_t *thread;
    bool has_answer;      // to the latest question, so the speaker has been named
    bool has_been_taught; // that it may go on in its own words

    // By person. A turn is counted from 1, and 0 is never.
    int asked_on[TOWN_MAX_PEOPLE], told_on[TOWN_MAX_PEOPLE];
    bool doubted[TOWN_MAX_PEOPLE];

    // The family's
    int relative_count;
    struct errand {
        int relative, place; // NONE while the relative is free
        struct group asked;
    } errands[MOST_RELATIVES];

    // The lover's
    struct face face_that_night, story;
    int scapegoat, lies_told;
    bool has_recruited[TOWN_MAX_PEOPLE];
};

static inline int turn_day(int turn)
{
    return 1 + turn / 2;
}

static inline enum shift turn_shift(int turn)
{
    return turn % 2 ? SHIFT_NIGHT : SHIFT_DAY;
}

const char *turn_weekday(int turn);
const char *turn_part(int turn); // "morning" or "evening"

static inline const char *name_of(const struct player *player, int person)
{
    return player->mind.directory->people[person].name;
}

static inline const char *place_name(const struct player *player, int place)
{
    return player->mind.directory->places[place].name;
}

bool player_sees(const struct player *player, int person);
bool player_takes_for_witness(const struct player *player, int person);
void player_read_notes(struct player *player);

// Where to look next for somebody who is not in sight, or NONE.
int player_expects(const struct player *player, int person);

__attribute__((format(printf, 2, 3))) void say(const struct player *player, const char *format,
                                               ...);
void say_looks(const struct player *player, const struct face *description);
