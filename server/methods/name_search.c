#include "server/methods/name_search.h"

#include "proto/nearest.h"
#include "server/service/residency.h"

#define EFFORT_OF_A_NAME 24
#define LISTED_CANDIDATES 12
#define LISTED_NEAREST 3
#define NAME_BYTES_READ 256

enum rank {
    RANK_SOME_WORDS = 1, // "Isabella"
    RANK_WHOLE,          // in any letter case
    RANK_EXACT_ID,
    RANK_LISTED = 4, // added, so that a mere mention never outranks somebody with a mind
};

struct candidate {
    size_t distance;
    struct text text;
};

static int nearest_first(const void *first, const void *second)
{
    const struct candidate *a = first;
    const struct candidate *b = second;
    return a->distance != b->distance ? ORDER(a->distance, b->distance)
                                      : text_compare(a->text, b->text);
}

static void read_name(struct word_reader *reader, struct text name)
{
    word_reader_init(reader, text_cut(name, NAME_BYTES_READ));
    text_take_prefix(&reader->rest, "the ");
}

void name_search_init(struct name_search *search, struct text typed, bool runs_on)
{
    *search = (struct name_search){
        .runs_on = runs_on,
        .found = SHORTLIST(struct candidate, LISTED_CANDIDATES, nearest_first),
        .nearest = SHORTLIST(struct candidate, LISTED_CANDIDATES, nearest_first)};
    buffer_add(&search->typed, typed);
    read_name(&search->words, typed);
}

void name_search_close(struct name_search *search)
{
    scan_close(&search->scan);
    buffer_close(&search->typed);
    word_reader_close(&search->words);
    shortlist_close(&search->found);
    shortlist_close(&search->nearest);
    buffer_free_blocks(&search->texts);
    buffer_close(&search->texts);
}

static void offer(struct name_search *search, struct shortlist *list, size_t distance,
                  struct text text)
{
    if (shortlist_would_take(list, &(struct candidate){distance, text}))
        shortlist_offer(list, &(struct candidate){distance, buffer_keep(&search->texts, text)});
}

static struct text word_at(struct text words, size_t at)
{
    const char *space = memchr(words.data + at, ' ', words.size - at);
    return (struct text){words.data + at,
                         space ? (size_t)(space - words.data) - at : words.size - at};
}

static bool has_word(struct text words, struct text word)
{
    for (size_t at = 0; at < words.size; at += word_at(words, at).size + 1) {
        if (text_equal(word_at(words, at), word))
            return true;
    }
    return false;
}

static struct name_fit fit_of(const struct name_search *search, struct text id, struct text name)
{
    struct text typed = search->words.rest;
    struct name_fit fit = {0};
    for (size_t at = 0; at < typed.size; at += word_at(typed, at).size + 1) {
        struct text word = word_at(typed, at);
        struct text so_far = {typed.data, at + word.size};
        if (!has_word(id, word) && !has_word(name, word))
            break;
        bool is_whole = text_equal(so_far, id) || text_equal(so_far, name);
        if (search->runs_on ? so_far.size < typed.size : so_far.size == typed.size)
            fit = (struct name_fit){so_far.size, is_whole ? RANK_WHOLE : RANK_SOME_WORDS};
    }
    return fit;
}

// Against the whole name, and against each of its words.
static void offer_if_near(struct name_search *search, struct text folded, struct text shown)
{
    struct text typed = search->words.rest;
    typed = search->runs_on && typed.size > 0 ? word_at(typed, 0) : typed;
    struct nearest nearest = nearest_to(typed);
    char spelt[NAME_BYTES_READ + 1];
    snprintf(spelt, sizeof spelt, "%.*s", (int)folded.size, folded.data);
    nearest_offer(&nearest, spelt);
    char *rest = NULL;
    for (char *word = strtok_r(spelt, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        nearest_offer(&nearest, strlen(word) > 2 ? word : spelt);
    if (nearest.best)
        offer(search, &search->nearest, nearest.best_distance, shown);
}

static int64_t consider(void *context, struct world *world, struct entity *entity)
{
    struct name_search *search = context;
    struct text spelt = terms_text(&world->terms, entity->id);
    struct text shown = world_name_of(world, entity->id);
    struct word_reader id;
    struct word_reader name;
    read_name(&id, spelt);
    read_name(&name, shown);
    struct name_fit fit = fit_of(search, id.rest, name.rest);
    struct text typed = buffer_text(&search->typed);
    if (fit.rank == RANK_WHOLE && typed.size >= spelt.size && fit.size == id.rest.size &&
        text_equal((struct text){typed.data, spelt.size}, spelt))
        fit.rank = RANK_EXACT_ID;
    fit.rank += fit.rank && entity->listed ? RANK_LISTED : 0;
    int order = fit.size != search->best.size ? ORDER(fit.size, search->best.size)
                                              : ORDER(fit.rank, search->best.rank);
    if (order > 0) {
        search->best = fit;
        search->total = 0;
        shortlist_close(&search->found);
        search->found = SHORTLIST(struct candidate, LISTED_CANDIDATES, nearest_first);
    }
    if (fit.rank && order >= 0) {
        search->total++;
        offer(search, &search->found, 0, spelt);
    } else if (search->total == 0 && entity->listed) {
        offer_if_near(search, name.rest, shown);
        if (!text_equal(id.rest, name.rest) && !memchr(id.rest.data, ' ', id.rest.size))
            offer_if_near(search, id.rest, shown);
    }
    word_reader_close(&id);
    word_reader_close(&name);
    return EFFORT_OF_A_NAME;
}

enum outcome name_search_step(struct name_search *search, struct call *call)
{
    struct scan *scan = &search->scan;
    struct text typed = buffer_text(&search->typed);
    if (!scan->world && !scan->is_done && !search->runs_on && world_find(call->world, typed)) {
        search->total = 1;
        offer(search, &search->found, 0, typed);
        scan_close(scan);
    }
    enum outcome outcome =
        residency_follow_scan(call, scan, scan_step(scan, call->world, consider, search));
    if (outcome == OUTCOME_ANSWERED) {
        shortlist_finish(&search->found);
        shortlist_finish(&search->nearest);
    }
    return outcome;
}

struct entity *name_search_result(const struct name_search *search, const struct world *world)
{
    const struct candidate *found = shortlist_items(&search->found);
    return search->total == 1 ? world_find(world, found->text) : NULL;
}

struct text name_search_rest(const struct name_search *search)
{
    struct text words = search->words.rest;
    return (struct text){words.data + search->best.size, words.size - search->best.size};
}

bool name_search_is_near_miss(const struct name_search *search)
{
    const struct candidate *nearest = shortlist_items(&search->nearest);
    struct text typed = search->words.rest;
    size_t letters = (search->runs_on && typed.size > 0 ? word_at(typed, 0) : typed).size;
    return search->total > 0 || (search->nearest.count > 0 && 3 * nearest->distance < letters);
}

enum outcome name_search_refuse(const struct name_search *search, struct call *call,
                                const char *among)
{
    struct text typed = buffer_text(&search->typed);
    if (search->total > 1) {
        const struct candidate *found = shortlist_items(&search->found);
        typed = search->runs_on ? (struct text){search->words.rest.data, search->best.size} : typed;
        rpc_fail(call->error, RPC_AMBIGUOUS, "question",
                 "\"%.*s\" could be %zu NPCs; ask by id: ", TEXT_QUOTE(typed), search->total);
        for (size_t i = 0; i < search->found.count; i++) {
            rpc_explain(call->error, "%s%.*s", i > 0 ? ", " : "", TEXT_QUOTE(found[i].text));
            const struct entity *npc = world_find(call->world, found[i].text);
            struct text name = npc ? world_name_of(call->world, npc->id) : found[i].text;
            if (search->best.rank % RANK_LISTED == RANK_SOME_WORDS &&
                !text_equal(name, found[i].text))
                rpc_explain(call->error, " (%.*s)", TEXT_QUOTE(name));
        }
        if (search->total > search->found.count)
            rpc_explain(call->error, " and more, which `npcs` lists");
        return OUTCOME_REFUSED;
    }
    rpc_fail(call->error, RPC_UNKNOWN_NPC, "question",
             search->runs_on ? "\"%.*s\" does not start with the id or the name of anybody %s; "
                             : "\"%.*s\" is not the id or the name of anybody %s; ",
             TEXT_QUOTE(typed), among);
    const struct candidate *nearest = shortlist_items(&search->nearest);
    size_t listed = 0;
    for (size_t i = 0; i < search->nearest.count && listed < LISTED_NEAREST; i++) {
        bool is_new = nearest[i].distance == nearest->distance;
        for (size_t j = 0; j < i; j++)
            is_new &= !text_equal(nearest[i].text, nearest[j].text);
        if (is_new)
            rpc_explain(call->error, "%s\"%.*s\"", listed++ > 0 ? " or " : "did you mean ",
                        TEXT_QUOTE(nearest[i].text));
    }
    rpc_explain(call->error, listed > 0 ? "?" : "`npcs` lists who is there");
    return OUTCOME_REFUSED;
}
