#include "client/sim/town/town.h"

#include <stdlib.h>
#include <string.h>

bool group_has(const struct group *group, int person)
{
    for (int i = 0; i < group->count; i++) {
        if (group->members[i] == person)
            return true;
    }
    return false;
}

struct group town_residents(const struct town *town)
{
    struct group group = {0};
    for (int i = 0; i < town->person_count; i++) {
        if (town->people[i].alive)
            group.members[group.count++] = i;
    }
    return group;
}

bool town_is_suspect(const struct town *town, int person)
{
    return town->people[person].alive && !town->people[person].of_founders_line &&
           town_age(town, person) >= ADULT_AGE && town->people[FOUNDER].spouse != person;
}

struct group town_suspects(const struct town *town)
{
    struct group group = {0};
    for (int i = 0; i < town->person_count; i++) {
        if (town_is_suspect(town, i))
            group.members[group.count++] = i;
    }
    return group;
}

// ---- What people are called, and how ids lead back to people and places ----

#define NAMING_ATTEMPTS 50

static const char *const first_names[2][32] = {
    {"Abel",   "Amos",  "Arthur", "Basil", "Caleb", "Cyrus",  "Edgar",  "Eli",
     "Emil",   "Ezra",  "Felix",  "Floyd", "Gus",   "Harvey", "Hugo",   "Ira",
     "Jasper", "Jonas", "Leo",    "Lewis", "Milo",  "Nathan", "Oscar",  "Otto",
     "Percy",  "Ralph", "Rufus",  "Silas", "Theo",  "Victor", "Walter", "Wesley"},
    {"Ada",   "Agnes",  "Alma",  "Beatrice", "Clara", "Cora", "Daisy", "Edith",
     "Elsie", "Esther", "Flora", "Greta",    "Hazel", "Ida",  "Irene", "June",
     "Lena",  "Lois",   "Mabel", "Maud",     "Nell",  "Nora", "Olive", "Opal",
     "Pearl", "Rosa",   "Ruth",  "Stella",   "Thea",  "Vera", "Viola", "Willa"},
};

static const char *const last_names[] = {
    "Abbott", "Ames",   "Baird", "Becker", "Bloom", "Boyle", "Carver", "Crane",  "Dahl",   "Doyle",
    "Eaton",  "Ferris", "Finch", "Flynn",  "Frost", "Garza", "Gould",  "Hale",   "Holm",   "Ibarra",
    "Judd",   "Keane",  "Kovac", "Lang",   "Lowe",  "Marsh", "Meyer",  "Moss",   "Nagy",   "Novak",
    "Oakes",  "Okafor", "Pike",  "Quill",  "Reyes", "Rossi", "Sato",   "Shaw",   "Stroud", "Thorne",
    "Tull",   "Vance",  "Voss",  "Webb",   "Wren",  "Yates", "Young",  "Zeller",
};

static bool has_namesake(const struct town *town, const struct person *person)
{
    for (const struct person *other = town->people; other < town->people + town->person_count;
         other++) {
        if (other != person && other->first_name == person->first_name &&
            other->last_name == person->last_name)
            return true;
    }
    return false;
}

// Namesakes are avoided, since `ask` could not tell them apart.
void town_name_person(struct town *town, int person, const char *last_name)
{
    struct person *named = &town->people[person];
    snprintf(named->id, sizeof named->id, PERSON_PREFIX "%d", person);
    named->last_name =
        last_name ? last_name : last_names[dice_below(&town->dice, LENGTH_OF(last_names))];
    int attempts = 0;
    do {
        int choice = dice_below(&town->dice, LENGTH_OF(first_names[0]));
        named->first_name = first_names[named->female][choice];
    } while (has_namesake(town, named) && ++attempts < NAMING_ATTEMPTS);
}

json_t *town_full_name(const struct town *town, int person)
{
    if (person == NONE)
        return json_null();
    return json_sprintf("%s %s", town->people[person].first_name, town->people[person].last_name);
}

int town_number_of(const char *prefix, const char *id, int count)
{
    size_t size = strlen(prefix);
    long number = strncmp(id, prefix, size) == 0 ? strtol(id + size, NULL, 10) : NONE;
    return number >= 0 && number < count ? (int)number : NONE;
}

int town_find_person(const struct town *town, const char *id)
{
    return town_number_of(PERSON_PREFIX, id, town->person_count);
}

int town_find_place(const struct town *town, const char *id)
{
    return town_number_of(PLACE_PREFIX, id, town->place_count);
}
