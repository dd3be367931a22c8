#include "client/cli/prompt/npcs.h"

#include "client/cli/spelling.h"
#include "proto/nearest.h"

#define PAGE_NPCS 10000
#define MAX_LISTED 12

enum fit {
    FIT_PART,
    FIT_WORD,  // of its name
    FIT_WHOLE, // in any letter case
    FIT_ID,
};

static enum fit fit_of(const json_t *npc, struct text words)
{
    struct text id = text_of_json(json_object_get(npc, "id"));
    if (text_equal(id, words))
        return FIT_ID;
    struct text name = npc_name(npc);
    if ((id.size == words.size && spelling_shared_size(id, words) == id.size) ||
        (name.size == words.size && spelling_shared_size(name, words) == name.size))
        return FIT_WHOLE;
    for (size_t i = 0; i + words.size <= name.size; i++) {
        size_t end = i + words.size;
        if ((i == 0 || name.data[i - 1] == ' ') && (end == name.size || name.data[end] == ' ') &&
            spelling_shared_size(text_after(name, i), words) == words.size)
            return FIT_WORD;
    }
    return FIT_PART;
}

static void keep_best(json_t *fits, enum fit *best, const json_t *npcs, struct text words)
{
    for (size_t i = 0; i < json_array_size(npcs); i++) {
        enum fit fit = fit_of(json_array_get(npcs, i), words);
        if (fit > *best) {
            *best = fit;
            json_array_clear(fits);
        }
        if (fit == *best && json_array_size(fits) <= MAX_LISTED)
            json_array_append(fits, json_array_get(npcs, i));
    }
}

// The first few of those that fit best. A short id is a part of many others, so it may be on any
// page. NULL with the session's error set.
static json_t *best_fits(struct session *session, struct text words, enum fit *best)
{
    json_t *fits = json_array();
    json_t *page = NULL;
    *best = FIT_PART;
    do {
        json_replace(&page, session_call_listing(session, "npcs", words, PAGE_NPCS,
                                                 json_object_get(page, "next")));
        keep_best(fits, best, json_object_get(page, "npcs"), words);
    } while (*best < FIT_ID && json_is_string(json_object_get(page, "next")));
    if (!page)
        json_replace(&fits, NULL);
    json_decref(page);
    return fits;
}

static void refuse_ambiguous(struct session *session, struct text words, const json_t *fits)
{
    struct rpc_error listed = {0};
    for (size_t i = 0; i < json_array_size(fits) && i < MAX_LISTED; i++) {
        const json_t *npc = json_array_get(fits, i);
        rpc_explain(&listed, "%s%.*s", i > 0 ? ", " : "",
                    TEXT_QUOTE(text_of_json(json_object_get(npc, "id"))));
        if (json_is_string(json_object_get(npc, "name")))
            rpc_explain(&listed, " (%.*s)", TEXT_QUOTE(npc_name(npc)));
    }
    session_refuse(session, "ambiguous", "\"%.*s\" could be %s%s; say which, by id",
                   TEXT_QUOTE(words), listed.message,
                   json_array_size(fits) > MAX_LISTED ? " or others" : "");
}

static void refuse_unknown(struct session *session, struct text words)
{
    json_t *page = session_call_listing(session, "npcs", text_of(""), PAGE_NPCS, NULL);
    const json_t *npcs = json_object_get(page, "npcs");
    struct nearest search = nearest_to(words);
    for (size_t i = 0; i < json_array_size(npcs); i++) {
        nearest_offer(&search, npc_name(json_array_get(npcs, i)).data);
        nearest_offer(&search, text_of_json(json_object_get(json_array_get(npcs, i), "id")).data);
    }
    if (search.best)
        session_refuse(session, "unknown_npc", "nobody here is called \"%.*s\"; did you mean %s?",
                       TEXT_QUOTE(words), search.best);
    else
        session_refuse(session, "unknown_npc",
                       "nobody here is called \"%.*s\"; `npcs` lists who is", TEXT_QUOTE(words));
    json_decref(page);
}

json_t *npc_find(struct session *session, struct text words)
{
    enum fit fit;
    json_t *fits = best_fits(session, words, &fit);
    // A full stop or "the" may be part of a name, so they only go on a second try.
    struct text bare = spelling_bare(words);
    spelling_take_words(&bare, "the");
    if (fits && fit < FIT_WHOLE && bare.size > 0 && bare.size < words.size) {
        enum fit bare_fit;
        json_t *bare_fits = best_fits(session, bare, &bare_fit);
        if (json_array_size(fits) == 0 || bare_fit > fit)
            json_replace(&fits, json_incref(bare_fits));
        json_decref(bare_fits);
    }
    json_t *npc = json_array_size(fits) == 1 ? json_incref(json_array_get(fits, 0)) : NULL;
    if (!fits)
        session_fail(session);
    else if (json_array_size(fits) == 0)
        refuse_unknown(session, bare);
    else if (!npc)
        refuse_ambiguous(session, words, fits);
    json_decref(fits);
    return npc;
}
