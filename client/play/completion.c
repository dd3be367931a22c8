#include "client/play/completion.h"

#include "client/play/commands.h"
#include "client/play/looks.h"
#include "client/play/words.h"

static bool has_choices(const struct completion *completion)
{
    return json_array_size(completion->choices) > 0;
}

static void offer_commands(struct completion *completion, enum side side)
{
    for (int i = 0; commands_name(side, i); i++)
        completion_offer(completion, text_of(commands_name(side, i)));
    completion_offer(completion, text_of("save"));
    completion_offer(completion, text_of("quit"));
}

static void offer_company(struct completion *completion, const struct player *player)
{
    for (int i = 0; i < player->company.count; i++)
        completion_offer(completion, text_of(name_of(player, player->company.members[i])));
}

static void offer_relatives(struct completion *completion, const struct player *player)
{
    completion->ending = " to ";
    for (int i = 0; i < player->relative_count; i++)
        completion_offer(completion, text_of(name_of(player, player->errands[i].relative)));
}

static void offer_residents(struct completion *completion, const struct player *player)
{
    const struct directory *directory = player->mind.directory;
    for (int i = 0; i < directory->person_count; i++) {
        if (directory->people[i].is_alive && i != player->mind.person)
            completion_offer(completion, text_of(directory->people[i].name));
    }
}

// Before a letter is typed, the whole town would be too many.
static void offer_destinations(struct completion *completion, const struct player *player)
{
    const struct directory *directory = player->mind.directory;
    for (int i = 0; i < directory->place_count; i++) {
        if (directory->places[i].trade)
            completion_offer(completion, text_of(directory->places[i].trade));
    }
    completion_offer(completion, text_of("home"));
    for (int i = 0; i < directory->person_count; i++) {
        if (player_takes_for_witness(player, i))
            completion_offer(completion, text_of(name_of(player, i)));
    }
    if (!has_choices(completion))
        offer_residents(completion, player);
}

static void offer_looks(struct completion *completion)
{
    for (int i = 0; i < FEATURE_COUNT && completion->fragment.size > 0; i++) {
        completion_offer(completion, text_of(looks_noun(i)));
        for (int j = 0; j < feature_count_values(i); j++)
            completion_offer(completion, text_of(features[i].values[j]));
    }
}

// `before` is the line up to the fragment.
static void offer_after(struct completion *completion, const struct player *player,
                        const char *before)
{
    if (words_are_over(before)) {
        offer_commands(completion, player->side);
    } else if (words_are(before, "ask|talk to|tell|look at|accuse")) {
        offer_company(completion, player);
    } else if (words_are(before, "send")) {
        offer_relatives(completion, player);
    } else if (words_take(&before, "go|send|find|visit")) {
        offer_destinations(completion, player);
    } else {
        if (words_take(&before, "change|dye|wear|tell|suspects"))
            offer_looks(completion);
        if (!has_choices(completion))
            offer_residents(completion, player);
    }
}

// A name or a command may have two words, so the longest ending that starts one wins.
struct completion play_completion(void *game, struct text line)
{
    struct completion completion = {line, json_array(), " "};
    char before[COMMAND_MAX_BYTES];
    for (size_t i = 0; i <= line.size && i < sizeof before && !has_choices(&completion); i++) {
        if (i > 0 && line.data[i - 1] != ' ')
            continue;
        snprintf(before, sizeof before, "%.*s", (int)i, line.data);
        completion.fragment = (struct text){line.data + i, line.size - i};
        completion.ending = " ";
        offer_after(&completion, game_mover(game), before);
    }
    return completion;
}
