#include "client/sim/shaman/land.h"

#include <stdlib.h>
#include <string.h>

const struct thing things[THING_COUNT] = {
    {"reed mat", MAT},       {"straw mat", MAT},       {"bear hide", HIDE},
    {"deer hide", HIDE},     {"wolf hide", HIDE},      {"venison", MEAT},
    {"smoked trout", MEAT},  {"rabbit", MEAT},         {"bilberries", FRUIT},
    {"plums", FRUIT},        {"crab apples", FRUIT},   {"sage", HERB},
    {"mugwort", HERB},       {"yarrow", HERB},         {"coltsfoot", HERB},
    {"wild mint", HERB},     {"clay pipe", PIPE},      {"calumet", PIPE},
    {"birch logs", WOOD},    {"pine logs", WOOD},      {"driftwood", WOOD},
    {"brushwood", WOOD},     {"black flint", FLINT},   {"grey flint", FLINT},
    {"cauldron", POT},       {"clay pot", POT},        {"copper pan", POT},
    {"tall jug", JUG},       {"cracked jug", JUG},     {"gourd", JUG},
    {"pail", JUG},           {"bronze knife", KNIFE},  {"obsidian knife", KNIFE},
    {"sickle", KNIFE},       {"ash spear", SPEAR},     {"boar spear", SPEAR},
    {"twig broom", BROOM},   {"heather broom", BROOM}, {"hand drum", DRUM},
    {"log drum", DRUM},      {"painted drum", DRUM},   {"raven bone", BONE},
    {"fish bone", BONE},     {"antler tip", BONE},     {"wax doll", DOLL},
    {"rag doll", DOLL},      {"iron tongs", TONGS},    {"wooden tongs", TONGS},
    {"aching tooth", TOOTH}, {"loose tooth", TOOTH},
};

const char *const rooms[ROOM_COUNT] = {"cave",   "shrine", "lookout", "larder", "den",
                                       "garden", "spring", "yard",    "grove"};

int thing_named(const char *id)
{
    for (int i = 0; id && i < THING_COUNT; i++) {
        if (strcmp(things[i].id, id) == 0)
            return i;
    }
    return NONE;
}

int room_named(const char *id)
{
    for (int i = 0; id && i < ROOM_COUNT; i++) {
        if (strcmp(rooms[i], id) == 0)
            return i;
    }
    return NONE;
}

int room_distance(int from, int to)
{
    return abs(from / ROOMS_A_SIDE - to / ROOMS_A_SIDE) +
           abs(from % ROOMS_A_SIDE - to % ROOMS_A_SIDE);
}

static void put(struct land *land, int thing, int room)
{
    land->room_of[thing] = room;
    land->crowding[room]++;
}

void land_scatter(struct land *land, double dynamic, struct dice dice)
{
    *land = (struct land){.dynamic = dynamic, .dice = dice};
    for (int i = 0; i < THING_COUNT; i++)
        put(land, i, dice_below(&land->dice, ROOM_COUNT));
}

void land_drift(struct land *land, uint64_t in_use)
{
    if (!dice_chance(&land->dice, land->dynamic * THING_COUNT / STEPS_A_DAY))
        return;
    // Always two rolls, so that what the shaman does cannot change the later moves.
    int thing = dice_below(&land->dice, THING_COUNT);
    int rooms_on = 1 + dice_below(&land->dice, ROOM_COUNT - 1);
    if (land->moves_ahead > 0) {
        land->moves_ahead--;
        return;
    }
    while (in_use >> thing & 1)
        thing = (thing + 1) % THING_COUNT;
    int room = (land->room_of[thing] + rooms_on) % ROOM_COUNT;
    land_take(land, thing);
    put(land, thing, room);
    land->moves++;
}

void land_take(struct land *land, int thing)
{
    land->crowding[land->room_of[thing]]--;
    land->room_of[thing] = NONE;
}

void land_leave(struct land *land, int thing, int room, int origin)
{
    put(land, thing, room);
    land->moves += room != origin;
    land->moves_ahead += room != origin;
}
