#include "client/play/screens.h"

#include "client/play/looks.h"
#include "client/play/suspects.h"
#include "client/play/words.h"

#include <stdlib.h>

#define SOURCES_NAMED 2
#define SUSPECTS_SHOWN 8

// The things that can be said of a person, in the notebook's order.
enum rumour {
    RUMOUR_SAW,
    RUMOUR_RESEMBLES,
    RUMOUR_LIED,
    RUMOUR_MISLED,
    RUMOUR_NEW_LOOKS,
    RUMOUR_COUNT,
};

static const struct {
    const char *heading, *tag;
    size_t offset;
} rumours[RUMOUR_COUNT] = {
    {"Said to have seen the lover", "a witness?", offsetof(struct lead, saw)},
    {"Said to look like the lover", "pointed out", offsetof(struct lead, resembles)},
    {"Caught lying about the lover", "caught lying", offsetof(struct lead, has_lied)},
    {"Contradicted by a witness", "contradicted", offsetof(struct lead, has_misled)},
    {"Changed their looks", "new looks", offsetof(struct lead, has_new_looks)},
};

static const struct account *account_of(const struct notes *notes, int person, enum rumour rumour)
{
    return (const struct account *)((const char *)&notes->leads[person] + rumours[rumour].offset);
}

static bool is_of_interest(const struct player *player, enum rumour rumour)
{
    return player->side == SIDE_FAMILY || rumour != RUMOUR_NEW_LOOKS;
}

static const char *name_or_you(const struct player *player, int person)
{
    return person == player->mind.person ? "you" : name_of(player, person);
}

void screen_heading(const struct player *player)
{
    int days = turn_day(TURNS) - turn_day(player->turn);
    say(player, "\n== %s %s: ", turn_weekday(player->turn), turn_part(player->turn));
    if (player->turn == TURNS)
        say(player, "the reading of the will ==\n");
    else if (days > 1)
        say(player, "the will is read in %d days ==\n", days);
    else
        say(player, "the will is read %s ==\n", days ? "tomorrow" : "tonight");
}

// ---- The notebook ----

// Those at first hand if there are any, and then the others are only counted.
static void say_sources(const struct player *player, const struct account *account)
{
    bool first_hand = account_is_first_hand(account);
    int people[MOST_SOURCES] = {0};
    int count = 0;
    for (int i = 0; i < account->count; i++) {
        if (account->sources[i].is_first_hand == first_hand)
            people[count++] = account->sources[i].person;
    }
    if (people[0] == NONE) {
        say(player, "you know it yourself\n");
        return;
    }
    int named = count > SOURCES_NAMED + 1 ? SOURCES_NAMED : count;
    say(player, first_hand ? "first hand from " : "gossip from ");
    for (int i = 0; i < named; i++)
        say(player, "%s%s", words_joint(i, named + (named < count)),
            people[i] == NONE ? "your own eyes" : name_of(player, people[i]));
    if (named < count)
        say(player, " and %d others", count - named);
    if (count < account->count)
        say(player, "; gossip from %d", account->count - count);
    say(player, "\n");
}

// The lover knows which rumours are dangerous.
static void say_feature(const struct player *player, int feature, int value)
{
    struct face description = looks_blank();
    description.values[feature] = value;
    say_looks(player, &description);
    if (player->side == SIDE_LOVER && player->face_that_night.values[feature] == value)
        say(player, " (true)");
    else if (player->side == SIDE_LOVER && player->story.values[feature] == value)
        say(player, " (your story)");
}

static void say_rivals(const struct player *player, int feature, int believed)
{
    for (int value = 0; value < FEATURE_MAX_VALUES; value++) {
        const struct account *account = &player->notes.looks[feature][value];
        if (value == believed || account->count == 0)
            continue;
        say(player, "    or ");
        say_feature(player, feature, value);
        say(player, ": ");
        say_sources(player, account);
    }
}

// What is known at first hand comes first.
static void say_description(const struct player *player)
{
    struct face description = notes_description(&player->notes);
    say(player, looks_count(&description) > 0 ? "The lover is said to have\n"
                                              : "You have heard nothing of the lover's looks.\n");
    for (int sworn = 1; sworn >= 0; sworn--) {
        for (int feature = 0; feature < FEATURE_COUNT; feature++) {
            int value = description.values[feature];
            if (value == NONE ||
                account_is_first_hand(&player->notes.looks[feature][value]) != sworn)
                continue;
            say(player, "  ");
            say_feature(player, feature, value);
            say(player, ": ");
            say_sources(player, &player->notes.looks[feature][value]);
            say_rivals(player, feature, value);
        }
    }
}

static void say_leads(const struct player *player, enum rumour rumour)
{
    int count = 0;
    for (int i = 0; i < player->mind.directory->person_count; i++) {
        const struct account *account = account_of(&player->notes, i, rumour);
        if (account->count == 0 || !is_of_interest(player, rumour))
            continue;
        if (count++ == 0)
            say(player, "%s\n", rumours[rumour].heading);
        bool has_spoken = rumour == RUMOUR_SAW && notes_quote(&player->notes, i);
        say(player, "  %s: ", name_or_you(player, i));
        if (has_spoken)
            say(player, "has given you their own account\n");
        else
            say_sources(player, account);
    }
}

void screen_notebook(struct player *player)
{
    player_read_notes(player);
    say_description(player);
    for (enum rumour rumour = 0; rumour < RUMOUR_COUNT; rumour++)
        say_leads(player, rumour);
    for (int i = 0; i < player->mind.directory->person_count; i++) {
        if (player->doubted[i])
            say(player, "You have left out all that %s says.\n", name_of(player, i));
    }
    if (player->side == SIDE_LOVER && looks_count(&player->story) > 0) {
        say(player, "Your story is ");
        say_looks(player, &player->story);
        say(player, ".\n");
    }
}

static void say_new_looks(const struct player *player, const struct notes *before)
{
    struct {
        int feature, value;
    } found[FEATURE_COUNT * FEATURE_MAX_VALUES];
    int count = 0;
    for (int feature = 0; feature < FEATURE_COUNT; feature++) {
        for (int value = 0; value < FEATURE_MAX_VALUES; value++) {
            if (player->notes.looks[feature][value].count && !before->looks[feature][value].count) {
                found[count].feature = feature;
                found[count++].value = value;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        say(player, "%s", i ? words_joint(i, count) : "Word reaches you that the lover has ");
        say_feature(player, found[i].feature, found[i].value);
        say(player, i == count - 1 ? ".\n" : "");
    }
}

static void say_new_leads(const struct player *player, const struct notes *before,
                          enum rumour rumour)
{
    struct group found = {0};
    for (int i = 0; i < player->mind.directory->person_count; i++) {
        if (account_of(&player->notes, i, rumour)->count && !account_of(before, i, rumour)->count)
            found.members[found.count++] = i;
    }
    if (found.count == 0 || !is_of_interest(player, rumour))
        return;
    say(player, "%s: ", rumours[rumour].heading);
    for (int i = 0; i < found.count; i++)
        say(player, "%s%s", words_joint(i, found.count), name_or_you(player, found.members[i]));
    say(player, ".\n");
}

void screen_news(struct player *player)
{
    struct notes *before = player->screen ? sim_allocate(player->mind.sim, sizeof *before) : NULL;
    if (!before)
        return;
    *before = player->notes;
    player_read_notes(player);
    say_new_looks(player, before);
    for (enum rumour rumour = 0; rumour < RUMOUR_COUNT; rumour++)
        say_new_leads(player, before, rumour);
    free(before);
}

// ---- People ----

static void say_name_and_role(const struct player *player, int person,
                              const struct profile *profile)
{
    const struct resident *resident = &player->mind.directory->people[person];
    say(player, "  %-16s %-16s", resident->name,
        resident->is_child    ? "a child"
        : resident->is_family ? "family"
                              : profile->job);
}

// Ends the line. `before` goes ahead of the first tag.
static void say_tags(const struct player *player, int person, const char *before)
{
    for (enum rumour rumour = 0; rumour < RUMOUR_COUNT; rumour++) {
        if (account_of(&player->notes, person, rumour)->count > 0 &&
            (rumour != RUMOUR_SAW || !player->has_recruited[person])) {
            say(player, "%s%s", before, rumours[rumour].tag);
            before = ", ";
        }
    }
    if (player->has_recruited[person])
        say(player, "%sswears to your story", before);
    else if (player->told_on[person])
        say(player, "%stold", before);
    else if (player->asked_on[person])
        say(player, "%sasked", before);
    say(player, "\n");
}

static void say_company(const struct player *player)
{
    struct group children = {0};
    for (int i = 0; i < player->company.count; i++) {
        int person = player->company.members[i];
        const struct resident *resident = &player->mind.directory->people[person];
        if (resident->is_child) {
            children.members[children.count++] = person;
            continue;
        }
        struct profile profile = notes_profile(&player->mind, person);
        struct fit fit = suspect_weigh(&player->notes, person, &profile).first_hand;
        bool has_fit = player->side == SIDE_FAMILY && resident->is_suspect && fit.checked > 0;
        say_name_and_role(player, person, &profile);
        if (has_fit)
            say(player, "fits %d of %d", fit.alike, fit.checked);
        say_tags(player, person, has_fit ? ", " : "");
    }
    for (int i = 0; i < children.count; i++)
        say(player, "%s%s", i ? words_joint(i, children.count) : "  ",
            name_of(player, children.members[i]));
    if (children.count > 0)
        say(player, children.count > 1 ? " (children)\n" : " (a child)\n");
}

static void say_fit(const struct player *player, struct fit fit)
{
    char words[32] = "-";
    if (fit.checked > 0)
        snprintf(words, sizeof words, "%d of %d", fit.alike, fit.checked);
    say(player, "%-12s", words);
}

static void say_suspect(const struct player *player, const struct suspect *suspect)
{
    say(player, "  %-17s", name_or_you(player, suspect->person));
    say_fit(player, suspect->first_hand);
    say_fit(player, suspect->gossip);
    say(player, "%-8d", suspect->unseen);
    say_tags(player, suspect->person, "");
}

static void say_crowd(struct player *player)
{
    say(player, "The town files into %s, and you watch each face go by.\n",
        place_name(player, player->place));
    screen_suspects(player, NULL, false);
    say(player, "You have time to `look at` %d of them closely. Then `accuse` one, and only one.\n",
        player->hours);
}

void screen_scene(struct player *player, const char *opening)
{
    if (!player->screen)
        return;
    player_read_notes(player);
    if (player->turn == TURNS) {
        say_crowd(player);
        return;
    }
    bool is_home = notes_profile(&player->mind, player->mind.person).home == player->place;
    say(player, "%s %s%s\n", is_home ? "You are at" : opening,
        is_home ? "home" : place_name(player, player->place),
        player->company.count > 0 ? ", with" : ". Nobody else is here.");
    say_company(player);
}

void screen_places(const struct player *player)
{
    const struct directory *directory = player->mind.directory;
    for (int i = 0; i < directory->place_count; i++) {
        if (!directory->places[i].trade)
            continue;
        say(player, "  %-20s %s%s\n", place_name(player, i),
            directory->places[i].is_open_at_night ? "morning and evening" : "mornings only",
            i == directory->barbers ? "; does hair and eyebrows"
            : i == directory->store ? "; sells glasses"
                                    : "");
    }
    say(player, "You can also `go home`, or `go to` anybody by name.\n");
}

static void say_part(const struct player *player, const char *opening, const struct face *part)
{
    if (looks_count(part) == 0)
        return;
    say(player, "  %s ", opening);
    say_looks(player, part);
    say(player, ".\n");
}

// Takes the features that it speaks of out of `rest`.
static void say_comparison(const struct player *player, const struct profile *profile,
                           bool first_hand, struct face *rest)
{
    struct face description = notes_description(&player->notes);
    struct face fits = looks_blank(), fitted = fits, differs = fits, unseen = fits;
    for (int i = 0; i < FEATURE_COUNT; i++) {
        int value = description.values[i];
        if (value == NONE || account_is_first_hand(&player->notes.looks[i][value]) != first_hand)
            continue;
        rest->values[i] = NONE;
        if (profile->face.values[i] == NONE)
            unseen.values[i] = value;
        else if (profile->face.values[i] == value)
            fits.values[i] = value;
        else if (profile->former_face.values[i] == value)
            fitted.values[i] = value;
        else
            differs.values[i] = profile->face.values[i];
    }
    say_part(player, first_hand ? "Fits what is told first hand:" : "Fits the gossip:", &fits);
    say_part(player, "Fitted it before a change of looks:", &fitted);
    say_part(player, first_hand ? "Does not fit it:" : "Does not fit the gossip:", &differs);
    if (first_hand)
        say_part(player, "Look closer to check for", &unseen);
}

static void say_face(const struct player *player, const struct profile *profile)
{
    struct face rest = profile->face;
    if (player->side == SIDE_FAMILY) {
        say_comparison(player, profile, true, &rest);
        say_comparison(player, profile, false, &rest);
    }
    say_part(player, looks_count(&rest) < looks_count(&profile->face) ? "Also has" : "Has", &rest);
}

void screen_person(struct player *player, int person)
{
    if (!player->screen)
        return;
    player_read_notes(player);
    struct profile profile = notes_profile(&player->mind, person);
    say(player, "%s", name_of(player, person));
    if (profile.home != NONE)
        say(player, " lives at %s", place_name(player, profile.home));
    if (profile.workplace != NONE)
        say(player, ", and works %ss at %s", profile.shift == SHIFT_DAY ? "morning" : "evening",
            place_name(player, profile.workplace));
    say(player, ".\n");
    if (looks_count(&profile.face) == 0)
        say(player, "  You cannot picture the face.\n");
    else
        say_face(player, &profile);
    for (enum rumour rumour = 0; rumour < RUMOUR_COUNT; rumour++) {
        if (account_of(&player->notes, person, rumour)->count == 0)
            continue;
        say(player, "  %s: ", rumours[rumour].heading);
        say_sources(player, account_of(&player->notes, person, rumour));
    }
}

void screen_own_face(const struct player *player)
{
    struct face own = notes_profile(&player->mind, player->mind.person).face;
    say(player, "You have ");
    say_looks(player, &own);
    say(player, ".\n");
    struct face former = looks_blank();
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (own.values[i] != player->face_that_night.values[i])
            former.values[i] = player->face_that_night.values[i];
    }
    say_part(player, "That night you had", &former);
}

void screen_suspects(struct player *player, const struct face *description, bool all)
{
    struct notes *notes = player->screen ? sim_allocate(player->mind.sim, sizeof *notes) : NULL;
    if (!notes)
        return;
    player_read_notes(player);
    if (!description)
        *notes = player->notes;
    for (int i = 0; description && i < FEATURE_COUNT; i++) {
        if (description->values[i] != NONE)
            notes->looks[i][description->values[i]] = (struct account){1, {{NONE, true}}};
    }
    struct suspects suspects;
    suspects_rank(&suspects, notes, &player->mind);
    int shown = all || suspects.count < SUSPECTS_SHOWN ? suspects.count : SUSPECTS_SHOWN;
    if (suspects.ranked[0].score == suspects.ranked[suspects.count - 1].score && !all) {
        say(player,
            "You have nothing to go on: it could be any of %d. `suspects all` lists them.\n",
            suspects.count);
    } else {
        say(player, "Of %d who could be the lover, these best fit %s:\n", suspects.count,
            description ? "that" : "your notebook");
        say(player, "  %-17s%-12s%-12s%s\n", "", "First hand", "Gossip", "Unseen");
        for (int i = 0; i < shown; i++)
            say_suspect(player, &suspects.ranked[i]);
        for (int i = shown; i < suspects.count; i++) {
            if (suspects.ranked[i].person == player->mind.person)
                say(player, "You are number %d, as far as you know.\n", i + 1);
        }
    }
    free(notes);
}
