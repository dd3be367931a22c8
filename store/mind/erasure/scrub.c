#include "store/mind/erasure/scrub.h"

#include "store/mind/erasure/data_texts.h"
#include "store/names/spelling.h"

#define UNNAMED_TASK "do something"

static bool has_a_name(struct text text, void *aliases)
{
    return aliases_are_in(aliases, text, SEARCH_CODED);
}

static bool identifies(const struct identifiers *erased, const struct term *term, enum usage usage)
{
    struct text text = term_text(term);
    if (term->kind == TERM_DATA)
        return data_has_text(text, has_a_name, (void *)&erased->aliases);
    if (usage == USED_AS_NAME)
        return aliases_are_in(&erased->aliases, text, SEARCH_DISTINCTIVE);
    enum alias_search search = term->kind == TERM_KEY ? SEARCH_CODED : SEARCH_OWN;
    return identifiers_have_value(erased, text,
                                  usage == USED_AS_TEXT ? search : SEARCH_DISTINCTIVE);
}

bool screen_finds(const struct screen *screen, term_id term, enum usage usage)
{
    if (!term)
        return false;
    const struct term *whole = terms_get(screen->terms, term);
    if (whole->kind == TERM_TASK)
        return screen_finds(screen, whole->parts[1], USED_AS_NAME) ||
               screen_finds(screen, whole->parts[0], USED_AS_NAME);
    return screen->findings ? screen_has_found(screen, term, usage)
                            : identifies(screen->erased, whole, usage);
}

bool screen_finds_copy(const struct screen *screen, term_id attr, term_id value)
{
    return value && identifiers_have_attribute(screen->erased, terms_text(screen->terms, attr),
                                               terms_text(screen->terms, value));
}

bool scrub_drops_name(term_id name, void *screen)
{
    return screen_finds(screen, name, USED_AS_NAME);
}

bool scrub_drops_value(term_id value, void *screen)
{
    return screen_finds(screen, value, USED_AS_VALUE);
}

term_id scrubbed_task(const struct scrub *scrub, term_id task)
{
    if (!scrub_drops_name(task, scrub->screen))
        return task;
    struct terms *terms = &scrub->world->terms;
    struct buffer spelling = {0};
    term_id path[TASK_MAX_LEVELS];
    for (unsigned i = 0, levels = task_path(terms, task, path); i < levels; i++) {
        term_id name = task_name(terms, path[i]);
        spelling_add(&spelling, scrub_drops_name(name, scrub->screen) ? text_of(UNNAMED_TASK)
                                                                      : terms_text(terms, name));
    }
    task = terms_borrow(terms, TERM_TASK, buffer_text(&spelling));
    buffer_close(&spelling);
    return task;
}
