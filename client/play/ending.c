#include "client/play/ending.h"

#include "client/play/looks.h"
#include "client/play/rumour.h"
#include "client/play/suspects.h"
#include "client/play/words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *full_name(const struct game *game, int person)
{
    return game->directory.people[person].name;
}

static int rank_of_lover(struct game *game)
{
    struct player *family = &game->players[SIDE_FAMILY];
    struct suspects suspects;
    suspects_rank(&suspects, &family->notes, &family->mind);
    int place = 0;
    while (suspects.ranked[place].person != game_lover(game))
        place++;
    int rank = place + 1; // behind all who are as likely
    while (rank < suspects.count && suspects.ranked[rank].score == suspects.ranked[place].score)
        rank++;
    return rank;
}

static void tell_verdict(FILE *out, const struct game *game, int rank)
{
    const char *heir = full_name(game, game->players[SIDE_FAMILY].mind.person);
    const char *lover = full_name(game, game_lover(game));
    fprintf(out, "\n== The %s wins ==\n", side_names[game_winner(game)]);
    if (game->accused == NONE)
        fprintf(out, "%s points at nobody. ", heir);
    else
        fprintf(out, "%s points across the theatre at %s, who %s. ", heir,
                full_name(game, game->accused),
                game_winner(game) == SIDE_FAMILY ? "goes very still" : "can only gape");
    if (game_winner(game) == SIDE_FAMILY)
        fprintf(out, "The will is in %s's coat, and it never reaches the attorney.\n", lover);
    else
        fprintf(out,
                "Then %s walks quietly up to the stage, and hands the attorney the will. That name "
                "was number %d of %d in the family's notebook.\n",
                lover, rank, town_suspects(&game->town).count);
}

// The features of `part` on which `face` differs, as `face` has them.
static struct face differences(const struct face *part, const struct face *face)
{
    struct face found = looks_blank();
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (part->values[i] != NONE && part->values[i] != face->values[i])
            found.values[i] = face->values[i];
    }
    return found;
}

static void put_clause(FILE *out, const char *before, const struct face *looks, const char *after)
{
    if (looks_count(looks) == 0)
        return;
    fputs(before, out);
    looks_put(out, looks);
    fputs(after, out);
}

static void tell_witness(FILE *out, const struct game *game, const struct witness *witness)
{
    fprintf(out, "  %s ", full_name(game, witness->person));
    if (witness->deed) {
        if (witness->speaks_from > 0)
            fprintf(out, "kept quiet until %s, but ", turn_weekday(witness->speaks_from));
        fprintf(out, "saw the lover %s", witness->deed);
        put_clause(out, ", and made out ", &witness->seen, "");
        struct face truth = differences(&witness->seen, &game->players[SIDE_LOVER].face_that_night);
        put_clause(out, " (in truth, ", &truth, ")");
    } else if (witness->is_recruit) {
        fprintf(out, "saw nothing, but had a tale from the lover on %s,",
                turn_weekday(witness->speaks_from));
        put_clause(out, " and took to swearing to ", &witness->seen, "");
    } else {
        put_clause(out, "saw nothing, but liked the attention, and made up ", &witness->seen, "");
    }
    bool was_heard = notes_quote(&game->players[SIDE_FAMILY].notes, witness->person);
    fputs(was_heard || !witness->deed ? "." : ". The heir never had it first hand.", out);
    if (witness->knew_lover_on != NONE)
        fprintf(out, " On %s %s, %s knew the lover in the street.",
                turn_weekday(witness->knew_lover_on), turn_part(witness->knew_lover_on),
                game->directory.people[witness->person].first_name);
    fputc('\n', out);
}

static struct group find_catchers(struct game *game)
{
    struct group catchers = {0};
    for (int i = 0; i < TRUE_WITNESSES; i++) {
        int person = game->witnesses[i].person;
        json_t *page = sim_call(game->sim, "recall", "{s:s, s:s, s:s, s:s, s:s}", "npc",
                                id_of(game, person), "actor", id_of(game, game_lover(game)),
                                "about", "lie", "target", id_of(game, person), "via", "saw");
        if (json_array_size(json_object_get(page, "episodes")) > 0)
            catchers.members[catchers.count++] = person;
        json_decref(page);
    }
    return catchers;
}

static void tell_lover(FILE *out, struct game *game)
{
    const struct player *lover = &game->players[SIDE_LOVER];
    const struct face *face = &game->town.people[game_lover(game)].face;
    struct face before = differences(face, &lover->face_that_night);
    struct face after = differences(&lover->face_that_night, face);
    fprintf(out, "\nWhat %s did\n", full_name(game, game_lover(game)));
    put_clause(out, "  Went from ", &before, "");
    put_clause(out, " to ", &after, ".\n");
    if (lover->lies_told == 0) {
        fputs(looks_count(&after) ? "  Spread no story.\n"
                                  : "  Wore no disguise, and spread no story.\n",
              out);
        return;
    }
    fprintf(out, "  Told %d tale%s", lover->lies_told, lover->lies_told == 1 ? "" : "s");
    if (lover->scapegoat != NONE)
        fprintf(out, " to frame %s", full_name(game, lover->scapegoat));
    struct group catchers = find_catchers(game);
    for (int i = 0; i < catchers.count; i++)
        fprintf(out, "%s%s", i ? words_joint(i, catchers.count) : ", and was caught lying by ",
                full_name(game, catchers.members[i]));
    fputs(".\n", out);
}

// NULL if the daemon serves no inspector that a browser could reach.
static json_t *link_to(struct game *game, const char *attr)
{
    json_t *status = sim_call(game->sim, "status", "{}");
    const char *address = text_at(status, "http");
    char *link = NULL;
    size_t size;
    FILE *out = *address && strncmp(address, "unix:", 5) != 0 ? open_memstream(&link, &size) : NULL;
    if (out) {
        fprintf(out, "http://%s/#rumours?world=", address);
        for (const unsigned char *at = (unsigned char *)game->sim->world; *at; at++)
            fprintf(out, (*at < 0x80 && isalnum(*at)) || *at == '-' ? "%c" : "%%%02X", *at);
        fprintf(out, "&subject=" FIGURE "&attr=%s&who=%s", attr,
                id_of(game, game->players[SIDE_FAMILY].mind.person));
        fclose(out);
    }
    json_t *result = json_string(link);
    free(link);
    json_decref(status);
    return result;
}

json_t *ending_tell(FILE *out, struct game *game)
{
    struct player *family = &game->players[SIDE_FAMILY];
    player_read_notes(family);
    int rank = rank_of_lover(game);
    memset(family->doubted, 0, sizeof family->doubted); // the story is of all that was heard
    player_read_notes(family);
    tell_verdict(out, game, rank);
    fputs("\nWho saw what\n", out);
    json_t *witnesses = json_array();
    for (int i = 0; i < game->witness_count; i++) {
        tell_witness(out, game, &game->witnesses[i]);
        if (game->witnesses[i].deed)
            json_array_append_new(witnesses, json_string(id_of(game, game->witnesses[i].person)));
    }
    tell_lover(out, game);
    json_t *rumour = rumour_tell(out, game);
    json_t *link = rumour ? link_to(game, text_at(rumour, "attr")) : NULL;
    if (link)
        fprintf(out, "\nWatch it spread in the inspector:\n%s\n", json_string_value(link));
    return json_pack("{s:s, s:I, s:s, s:s, s:s, s:s?, s:i, s:o, s:o?, s:o?}", "winner",
                     side_names[game_winner(game)], "seed", (json_int_t)game->sim->seed, "world",
                     game->sim->world, "heir", id_of(game, game->players[SIDE_FAMILY].mind.person),
                     "lover", id_of(game, game_lover(game)), "accused",
                     game->accused == NONE ? NULL : id_of(game, game->accused), "lover_rank", rank,
                     "witnesses", witnesses, "rumour", rumour, "link", link);
}
