#include "client/play/computer.h"

#include <stdarg.h>

bool computer_choose(struct computer *computer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(computer->line, sizeof computer->line, format, values);
    va_end(values);
    return true;
}

const char *computer_pick_business(struct computer *computer)
{
    const struct player *player = computer->player;
    const struct directory *directory = player->mind.directory;
    for (;;) {
        int place = dice_below(&computer->dice, directory->place_count);
        if (directory->places[place].trade && place != player->place &&
            directory_is_open(directory, place, turn_shift(player->turn)))
            return place_name(player, place);
    }
}
