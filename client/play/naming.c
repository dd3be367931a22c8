#include "client/play/naming.h"

#include "client/play/words.h"
#include "proto/nearest.h"

bool naming_starts(const struct player *player, const char *line)
{
    return directory_take_people(player->mind.directory, &line).count > 0;
}

static void suggest(const struct player *player, const char *line, const char *prompt)
{
    const struct directory *directory = player->mind.directory;
    char word[WORD_SIZE];
    words_take(&line, "the");
    words_next(&line, word);
    struct nearest search = nearest_to(text_of(word));
    for (int i = 0; i < directory->person_count && strlen(word) > 2; i++) {
        if (directory->people[i].is_alive) {
            nearest_offer(&search, directory->people[i].first_name);
            nearest_offer(&search, directory->people[i].last_name);
        }
    }
    for (int i = 0; i < directory->place_count && strlen(word) > 2; i++) {
        if (directory->places[i].trade)
            nearest_offer(&search, directory->places[i].trade);
    }
    if (search.best && search.best_distance > 0 && search.best_distance <= strlen(word) / 3)
        say(player, "Did you mean %s?\n", search.best);
    else
        say(player, "%s\n", prompt);
}

static bool is_another(const struct player *player, int person)
{
    return person != player->mind.person;
}

static bool is_in_town_with(const struct player *player, int person)
{
    return player->turn < TURNS && player_sees(player, person);
}

static bool is_a_lead(const struct player *player, int person)
{
    const struct lead *lead = &player->notes.leads[person];
    return player->turn < TURNS && lead->saw.count + lead->resembles.count > 0;
}

// Unless that would leave nobody.
static void narrow(struct group *people, const struct player *player,
                   bool (*is_wanted)(const struct player *, int))
{
    int count = 0;
    for (int i = 0; i < people->count; i++) {
        if (is_wanted(player, people->members[i]))
            people->members[count++] = people->members[i];
    }
    people->count = count > 0 ? count : people->count;
}

// Nothing is guessed at the theatre, where a mistake would lose the game.
int naming_take(struct player *player, const char **line, const char *prompt)
{
    struct group people = directory_take_people(player->mind.directory, line);
    if (people.count == 0) {
        suggest(player, *line, prompt);
        return NONE;
    }
    if (people.count > 1)
        player_read_notes(player);
    narrow(&people, player, is_another);
    narrow(&people, player, player->turn < TURNS ? is_in_town_with : player_sees);
    narrow(&people, player, is_a_lead);
    if (people.members[0] == player->mind.person) {
        say(player, "That is you.\n");
        return NONE;
    }
    if (people.count == 1)
        return people.members[0];
    for (int i = 0; i < people.count; i++)
        say(player, "%s%s",
            i == 0                  ? "Which: "
            : i == people.count - 1 ? " or "
                                    : ", ",
            name_of(player, people.members[i]));
    say(player, "?\n");
    return NONE;
}

struct errand *naming_take_relative(struct player *player, const char **line)
{
    struct errand *errands = player->errands;
    const char *rest = *line;
    bool is_any =
        words_take(line, "a relative|relative|somebody|someone") || words_take(&rest, "to");
    struct group people = directory_take_people(player->mind.directory, line);
    for (int i = 0; i < player->relative_count; i++) {
        if (is_any ? errands[i].place == NONE : group_has(&people, errands[i].relative))
            return &errands[i];
    }
    if (is_any) {
        say(player, "They are all out asking.\n");
        return NULL;
    }
    say(player, "You can send ");
    for (int i = 0; i < player->relative_count; i++)
        say(player, "%s%s", words_joint(i, player->relative_count),
            name_of(player, errands[i].relative));
    say(player, ", as in `send %s to the tavern`.\n",
        player->mind.directory->people[errands[0].relative].first_name);
    return NULL;
}
