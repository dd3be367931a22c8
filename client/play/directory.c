#include "client/play/directory.h"

#include "client/play/words.h"

#include <string.h>

static const struct {
    const char *trade, *words;
} other_names[] = {
    {"Barbers", "barber shop|barbershop|barber|hairdresser"},
    {"Store", "shop|grocer"},
    {"Tavern", "pub|bar|inn"},
    {"Theatre", "theater"},
    {"Clinic", "hospital|doctor"},
    {"Diner", "restaurant"},
};

void directory_fill(struct directory *directory, const struct town *town)
{
    directory->person_count = town->person_count;
    directory->place_count = town->place_count;
    for (int i = 0; i < town->person_count; i++) {
        const struct person *person = &town->people[i];
        struct resident *resident = &directory->people[i];
        *resident = (struct resident){
            .first_name = person->first_name,
            .last_name = person->last_name,
            .is_alive = person->alive,
            .is_child = town_age(town, i) < ADULT_AGE,
            .is_family = person->of_founders_line || town->people[FOUNDER].spouse == i,
            .is_suspect = town_is_suspect(town, i),
        };
        memcpy(resident->id, person->id, sizeof resident->id);
        snprintf(resident->name, sizeof resident->name, "%s %s", person->first_name,
                 person->last_name);
    }
    for (int i = 0; i < town->place_count; i++) {
        const struct place *place = &town->places[i];
        struct location *location = &directory->places[i];
        memcpy(location->id, place->id, sizeof location->id);
        memcpy(location->name, place->name, sizeof location->name);
        location->trade = place->trade ? place->trade->name : NULL;
        location->is_open_at_night = !place->trade || place->trade->open_at_night;
    }
    directory->theatre = town->theatre;
    directory->barbers = directory_take_place(directory, &(const char *){"barbers"});
    directory->store = directory_take_place(directory, &(const char *){"store"});
}

int directory_person(const struct directory *directory, const char *id)
{
    return town_number_of(PERSON_PREFIX, id, directory->person_count);
}

int directory_place(const struct directory *directory, const char *id)
{
    return town_number_of(PLACE_PREFIX, id, directory->place_count);
}

bool directory_is_open(const struct directory *directory, int place, enum shift shift)
{
    return shift == SHIFT_DAY || directory->places[place].is_open_at_night;
}

struct group directory_take_people(const struct directory *directory, const char **line)
{
    struct group found = {0};
    const char *start = *line;
    for (int i = 0; i < directory->person_count; i++) {
        const struct resident *person = &directory->people[i];
        const char *rest = start;
        words_take(&rest, person->first_name);
        words_take(&rest, person->last_name);
        if (!person->is_alive || rest == start || rest < *line)
            continue;
        if (rest > *line)
            found.count = 0;
        found.members[found.count++] = i;
        *line = rest;
    }
    return found;
}

static bool take_trade(const char **line, const char *trade)
{
    for (int i = 0; i < LENGTH_OF(other_names); i++) {
        if (strcmp(trade, other_names[i].trade) == 0 && words_take(line, other_names[i].words))
            return true;
    }
    return words_take(line, trade);
}

int directory_take_place(const struct directory *directory, const char **line)
{
    const char *rest = *line;
    words_take(&rest, "the");
    for (int i = 0; i < directory->place_count; i++) {
        const struct location *place = &directory->places[i];
        if (words_take(&rest, place->name) || (place->trade && take_trade(&rest, place->trade))) {
            *line = rest;
            return i;
        }
    }
    return NONE;
}
