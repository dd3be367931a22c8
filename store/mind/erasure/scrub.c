#include "store/mind/erasure/scrub.h"

#include "store/names/spelling.h"

#define UNNAMED_TASK "do something"

struct screen screen_open(const struct identifiers *erased, struct terms *terms)
{
    return (struct screen){erased, terms, keymap_of(0)};
}

void screen_close(struct screen *screen)
{
    keymap_close(&screen->read);
    buffer_close(&screen->findings);
}

static bool identifies(const struct identifiers *erased, const struct terms *terms, term_id id,
                       enum usage usage)
{
    const struct term *term = terms_get(terms, id);
    struct text text = term_text(term);
    if (term->kind == TERM_TASK)
        return identifies(erased, terms, term->parts[1], USED_AS_NAME) ||
               (term->parts[0] && identifies(erased, terms, term->parts[0], USED_AS_NAME));
    if (term->kind == TERM_DATA)
        return aliases_are_in_data(&erased->aliases, text);
    if (usage == USED_AS_NAME)
        return aliases_are_in(&erased->aliases, text, SEARCH_DISTINCTIVE);
    enum alias_search search = term->kind == TERM_KEY ? SEARCH_CODED : SEARCH_OWN;
    return identifiers_have_value(erased, text,
                                  usage == USED_AS_TEXT ? search : SEARCH_DISTINCTIVE);
}

bool screen_finds(struct screen *screen, term_id term, enum usage usage)
{
    if (!term)
        return false;
    uint32_t place = keymap_add(&screen->read, (uint64_t)usage << 32 | term);
    if (place == screen->findings.size) {
        // The loan keeps its number from going to another term.
        uint8_t found =
            identifies(screen->erased, screen->terms, terms_lend(screen->terms, term), usage);
        BUFFER_PUSH(&screen->findings, found);
    }
    return screen->findings.data[place];
}

bool screen_finds_copy(const struct screen *screen, term_id attr, term_id value)
{
    return value && identifiers_have_attribute(screen->erased, terms_text(screen->terms, attr),
                                               terms_text(screen->terms, value));
}

static bool census_loses(term_id attr, term_id value, void *screen)
{
    return screen_finds(screen, attr, USED_AS_NAME) || screen_finds(screen, value, USED_AS_VALUE) ||
           screen_finds_copy(screen, attr, value);
}

void scrub_census(struct world *world, const struct identifiers *erased)
{
    uint32_t loans = world->terms.loan_count;
    struct screen screen = screen_open(erased, &world->terms);
    census_drop(&world->census, &world->terms, census_loses, &screen);
    screen_close(&screen);
    terms_return_loans_after(&world->terms, loans);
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
