#include "client/play/player.h"

#include "client/play/looks.h"

#include <stdarg.h>

const char *const side_names[SIDE_COUNT] = {[SIDE_LOVER] = "lover", [SIDE_FAMILY] = "family"};

const char *turn_weekday(int turn)
{
    static const char *const weekdays[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                           "Friday", "Saturday", "Sunday"};
    return weekdays[turn_day(turn) % LENGTH_OF(weekdays)];
}

const char *turn_part(int turn)
{
    return turn_shift(turn) == SHIFT_DAY ? "morning" : "evening";
}

bool player_sees(const struct player *player, int person)
{
    return group_has(&player->company, person);
}

bool player_takes_for_witness(const struct player *player, int person)
{
    return player->notes.leads[person].saw.count > 0 && !player->has_recruited[person];
}

void player_read_notes(struct player *player)
{
    notes_read(&player->notes, &player->mind, player->doubted);
}

int player_expects(const struct player *player, int person)
{
    enum shift shift = turn_shift(player->turn);
    int known = notes_whereabouts(&player->mind, person, turn_day(player->turn), shift);
    if (known != NONE && known != player->place)
        return known;
    struct profile profile = notes_profile(&player->mind, person);
    return profile.workplace != NONE && profile.shift == shift ? profile.workplace : profile.home;
}

void say(const struct player *player, const char *format, ...)
{
    if (!player->screen)
        return;
    va_list values;
    va_start(values, format);
    vfprintf(player->screen, format, values);
    va_end(values);
}

void say_looks(const struct player *player, const struct face *description)
{
    if (player->screen)
        looks_put(player->screen, description);
}
