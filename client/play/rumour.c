#include "client/play/rumour.h"

#include "client/play/looks.h"
#include "client/play/witnesses.h"

#include <math.h>
#include <string.h>

#define HOPS_OF_A_GOOD_STORY 4

struct rumour {
    const char *attr, *value;
    int feature; // NONE if it is of whom the lover resembles
    bool is_true;
    json_t *piece; // of the heir's evidence
    double interest;
};

static json_t *read_truly(struct game *game, const char *npc, const char *attr)
{
    return sim_call(game->sim, "believes", "{s:s, s:s, s:s*, s:b}", "npc", npc, "subject", FIGURE,
                    "attr", attr, "truth", true);
}

// Each piece of evidence on a page, as {attr, value, piece}.
static json_t *list_pieces(const json_t *page)
{
    json_t *pieces = json_array();
    size_t i, k;
    json_t *facet, *piece;
    json_array_foreach (json_object_get(page, "facets"), i, facet) {
        const json_t *rivals = json_object_get(facet, "candidates");
        for (size_t j = 0; j <= json_array_size(rivals); j++) {
            const json_t *held = j == 0 ? facet : json_array_get(rivals, j - 1);
            json_array_foreach (json_object_get(held, "evidence"), k, piece)
                json_array_append_new(pieces,
                                      json_pack("{s:s, s:s, s:O}", "attr", text_at(facet, "attr"),
                                                "value", text_at(held, "value"), "piece", piece));
        }
    }
    return pieces;
}

// The witness, true or false, whose own account this is. NULL for a lie or a lapse.
static const struct witness *witness_at(const struct game *game, const json_t *origin)
{
    const char *type = text_at(origin, "type");
    bool is_account = strcmp(type, "observation") == 0 || strcmp(type, "implant") == 0;
    return is_account
               ? witnesses_find(game, directory_person(&game->directory, text_at(origin, "npc")))
               : NULL;
}

// Above all it should be the lover's own lie, and then one that pointed at the accused.
static struct rumour weigh(struct game *game, const json_t *item)
{
    const struct notes *notes = &game->players[SIDE_FAMILY].notes;
    struct rumour rumour = {text_at(item, "attr"), text_at(item, "value"),
                            feature_find(text_at(item, "attr")),
                            .piece = json_object_get(item, "piece")};
    int person = directory_person(&game->directory, rumour.value);
    int value = rumour.feature == NONE ? NONE : feature_find_value(rumour.feature, rumour.value);
    bool fits_accused;
    double weight;
    if (value != NONE) {
        rumour.is_true = game->players[SIDE_LOVER].face_that_night.values[rumour.feature] == value;
        fits_accused = game->accused != NONE &&
                       game->town.people[game->accused].face.values[rumour.feature] == value;
        weight = account_weight(&notes->looks[rumour.feature][value]);
    } else if (person != NONE && strcmp(rumour.attr, RESEMBLES) == 0) {
        rumour.is_true = person == game_lover(game);
        fits_accused = person == game->accused;
        weight = 2 * account_weight(&notes->leads[person].resembles);
    } else {
        return rumour;
    }
    const json_t *origin = json_object_get(rumour.piece, "origin");
    const struct witness *witness = witness_at(game, origin);
    bool is_lovers = witness
                         ? witness->is_recruit
                         : strcmp(text_at(origin, "type"), "lie") == 0 &&
                               strcmp(text_at(origin, "npc"), id_of(game, game_lover(game))) == 0;
    double hops = number_at(rumour.piece, "hops");
    if (*text_at(rumour.piece, "source"))
        rumour.interest = 100 * (1 + !rumour.is_true * (1 + is_lovers)) + 50 * fits_accused +
                          weight - fabs(hops - HOPS_OF_A_GOOD_STORY) / 100;
    return rumour;
}

// The teller's own evidence for what it passed on, or NULL if it has since forgotten.
static json_t *find_earlier(struct game *game, const struct rumour *rumour, const json_t *piece)
{
    json_t *page = read_truly(game, text_at(piece, "source"), rumour->attr);
    json_t *items = list_pieces(page), *found = NULL, *item;
    size_t i;
    json_array_foreach (items, i, item) {
        json_t *earlier = json_object_get(item, "piece");
        if (!found && strcmp(text_at(item, "value"), rumour->value) == 0 &&
            number_at(earlier, "hops") == number_at(piece, "hops") - 1 &&
            json_equal(json_object_get(earlier, "origin"), json_object_get(piece, "origin")))
            found = json_incref(earlier);
    }
    json_decref(items);
    json_decref(page);
    return found;
}

static const char *name_by_id(const struct game *game, const char *id)
{
    int person = directory_person(&game->directory, id);
    return person == NONE ? "somebody" : game->directory.people[person].name;
}

static void put_time(FILE *out, const json_t *event)
{
    int64_t t = (int64_t)number_at(event, "t");
    int turn = 2 * (int)(t / SIM_DAY - 1) + (t % SIM_DAY >= 18 * SIM_HOUR);
    if (turn < 0)
        fputs("  On the night, ", out);
    else
        fprintf(out, "  On %s %s, ", turn_weekday(turn), turn_part(turn));
}

static void tell_origin(FILE *out, const struct game *game, const json_t *origin,
                        const struct rumour *rumour)
{
    const struct witness *witness = witness_at(game, origin);
    const char *name = name_by_id(game, text_at(origin, "npc"));
    put_time(out, origin);
    if (!witness)
        fprintf(out, "%s %s.\n", name,
                strcmp(text_at(origin, "type"), "lie") == 0 ? "lied" : "misremembered");
    else if (witness->is_recruit)
        fprintf(out, "%s lied to %s, who began to swear to it.\n",
                game->directory.people[game_lover(game)].name, name);
    else if (rumour->feature == NONE)
        fprintf(out, "%s %s a likeness.\n", name, rumour->is_true ? "saw" : "fancied");
    else
        fprintf(out, "%s %s.\n", name,
                !witness->deed    ? "made it up"
                : rumour->is_true ? "saw it"
                                  : "mistook it in the dark");
}

// The earliest telling first. It adds each hearer to `path`.
static void tell_steps(FILE *out, struct game *game, const struct rumour *rumour,
                       const json_t *piece, const char *hearer, json_t *path)
{
    const char *source = text_at(piece, "source");
    const json_t *origin = json_object_get(piece, "origin");
    bool is_first = strcmp(source, text_at(origin, "npc")) == 0; // even if it came back to them
    json_t *earlier = is_first ? NULL : find_earlier(game, rumour, piece);
    bool is_the_lie = is_first && strcmp(text_at(origin, "type"), "lie") == 0;
    if (earlier) {
        tell_steps(out, game, rumour, earlier, source, path);
    } else {
        if (!is_the_lie)
            tell_origin(out, game, origin, rumour);
        if (!is_first)
            fputs("  It went round by ways that nobody now remembers.\n", out);
        json_array_append_new(path, json_string(source));
    }
    int place = directory_place(&game->directory, text_at(piece, "place"));
    put_time(out, piece);
    if (strcmp(text_at(piece, "type"), "eavesdropping") == 0)
        fprintf(out, "%s overheard %s", name_by_id(game, hearer), name_by_id(game, source));
    else
        fprintf(out, "%s %s %s", name_by_id(game, source),
                is_the_lie ? "made it up, and told" : "told", name_by_id(game, hearer));
    fprintf(out, "%s%s.\n", place == NONE ? "" : " at ",
            place == NONE ? "" : game->directory.places[place].name);
    json_array_append_new(path, json_string(hearer));
    json_decref(earlier);
}

static void tell_heading(FILE *out, const struct game *game, const struct rumour *rumour)
{
    bool has_misled = game_winner(game) == SIDE_LOVER;
    fprintf(out, "\n%s: that the lover ",
            rumour->is_true ? "No falsehood reached the family. This truth did"
            : has_misled    ? "What misled the family"
                            : "What the family saw through");
    if (rumour->feature == NONE) {
        fprintf(out, "looked like %s", name_by_id(game, rumour->value));
    } else {
        fputs("had ", out);
        looks_put_one(out, rumour->feature, feature_find_value(rumour->feature, rumour->value));
    }
    fputc('\n', out);
}

json_t *rumour_tell(FILE *out, struct game *game)
{
    const char *heir = id_of(game, game->players[SIDE_FAMILY].mind.person);
    json_t *page = read_truly(game, heir, NULL);
    json_t *items = list_pieces(page), *item, *result = NULL;
    struct rumour best = {0};
    size_t i;
    json_array_foreach (items, i, item) {
        struct rumour rumour = weigh(game, item);
        best = rumour.interest > best.interest ? rumour : best;
    }
    if (best.piece) {
        json_t *path = json_array();
        tell_heading(out, game, &best);
        tell_steps(out, game, &best, best.piece, heir, path);
        json_t *spread = sim_call(game->sim, "trace", "{s:s, s:s, s:s, s:i}", "subject", FIGURE,
                                  "attr", best.attr, "value", best.value, "limit", 1);
        fprintf(out, "  By the end, %.0f of the town's %d believed it.\n",
                number_at(spread, "total"), town_residents(&game->town).count);
        json_decref(spread);
        result = json_pack("{s:s, s:s, s:b, s:o}", "attr", best.attr, "value", best.value,
                           "is_true", best.is_true, "path", path);
    } else {
        fputs("\nNot a word of the lover's looks ever reached the heir.\n", out);
    }
    json_decref(items);
    json_decref(page);
    return result;
}
