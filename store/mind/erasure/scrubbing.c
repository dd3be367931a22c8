#include "store/mind/erasure/scrubbing.h"

#include "store/mind/erasure/data_texts.h"
#include "store/mind/erasure/scrub.h"
#include "store/mind/speech/speech_erasure.h"
#include "store/world/truth.h"

#define BYTES_OF_A_LOOK 16 // what a text costs besides its own

struct scrubbing {
    struct keymap terms; // all that the entity holds
    uint32_t terms_read, lines_read;
    struct keymap findings;
    struct erasure_set concerned;

    uint32_t number; // of the erasure under way
    struct scrub_place place;
};

void scrubbing_abandon(struct entity *entity)
{
    if (!entity->scrubbing)
        return;
    keymap_close(&entity->scrubbing->terms);
    keymap_close(&entity->scrubbing->findings);
    entity->scrubbing = heap_resize(NULL, entity->scrubbing, 0);
}

static bool list_and_keep(term_id term, void *list)
{
    if (term)
        keymap_add(list, term);
    return false;
}

static struct scrubbing *begin(struct world *world, struct entity *entity,
                               const struct erasures *erasures)
{
    struct scrubbing *scrubbing = heap_zeroed(NULL, sizeof *scrubbing);
    scrubbing->terms = mind_terms(world, entity);
    truth_drop(world, entity,
               &(struct truth_filter){list_and_keep, list_and_keep, &scrubbing->terms});
    scrubbing->findings = keymap_of(0);
    // Its notices hold their names as bytes.
    for (uint32_t i = 0; entity->mind->group && i < erasures->count; i++)
        erasure_set_add(&scrubbing->concerned, i);
    return scrubbing;
}

struct search {
    struct erasure_index *index;
    struct erasure_set found;
};

static bool search_and_go_on(struct text text, void *context)
{
    struct search *search = context;
    erasure_index_find(search->index, text, &search->found);
    return false;
}

// This and the next give the bytes that they have read.
static size_t read_term(struct scrubbing *scrubbing, const struct terms *terms,
                        struct erasures *erasures)
{
    term_id id = (term_id)scrubbing->terms.keys[scrubbing->terms_read++];
    const struct term *term = terms_get(terms, id);
    for (unsigned i = 0; i < term->part_count; i++)
        list_and_keep(term->parts[i], &scrubbing->terms);
    struct search search = {&erasures->index};
    if (term->kind == TERM_DATA)
        data_has_text(term_text(term), search_and_go_on, &search);
    else if (term->part_count == 0)
        search_and_go_on(term_text(term), &search);
    erasure_set_join(&scrubbing->concerned, &search.found);
    size_t bytes = term->size;
    FOR_EACH_ERASURE (number, &search.found) {
        for (enum usage usage = 0; usage <= USED_AS_TEXT; usage++, bytes += term->size) {
            if (screen_finds(&(struct screen){erasures->all[number], terms}, id, usage))
                keymap_add(&scrubbing->findings, finding_key(number, id, usage));
        }
    }
    return bytes;
}

static size_t read_line(struct scrubbing *scrubbing, const struct speech *speech,
                        struct erasures *erasures)
{
    const struct saying *saying = speech->lines[scrubbing->lines_read++].saying;
    struct erasure_set found = speech_find_erasures(saying, &erasures->index);
    erasure_set_join(&scrubbing->concerned, &found);
    FOR_EACH_ERASURE (number, &found)
        keymap_add(&scrubbing->findings, finding_key(number, saying->id, USED_IN_A_LINE));
    return saying->key_size + saying->text_size;
}

// False if all had been read before.
static bool read_some(struct world *world, const struct entity *entity, struct erasures *erasures)
{
    struct scrubbing *scrubbing = entity->scrubbing;
    size_t bytes = 0;
    while (bytes < SCRUB_BYTES_A_STEP && scrubbing->terms_read < scrubbing->terms.count)
        bytes += BYTES_OF_A_LOOK + read_term(scrubbing, &world->terms, erasures);
    while (bytes < SCRUB_BYTES_A_STEP && scrubbing->lines_read < speech_of(entity)->count)
        bytes += BYTES_OF_A_LOOK + read_line(scrubbing, speech_of(entity), erasures);
    return bytes > 0;
}

// Every finding is of a term that the mind held. If one has been freed and its id given to a
// stand-in, the stand-in is only replaced by itself.
static bool rewrite_some(struct world *world, struct entity *entity,
                         const struct erasures *erasures)
{
    struct scrubbing *scrubbing = entity->scrubbing;
    struct terms *terms = &world->terms;
    uint32_t loans = terms->loan_count;
    uint32_t number = scrubbing->number;
    struct screen screen = {erasures->all[number], terms, &scrubbing->findings, number};
    struct scrub scrub = {world,
                          entity,
                          &screen,
                          &scrubbing->place,
                          terms_borrow(terms, TERM_ID, erasures_id(erasures, number)),
                          terms_borrow(terms, TERM_ID, SOMEONE)};
    if (scrubbing->place.part == 0)
        truth_drop(world, entity,
                   &(struct truth_filter){scrub_drops_name, scrub_drops_value, &screen});
    bool has_more = mind_erase_some(&scrub);
    terms_return_loans_after(terms, loans);
    return has_more;
}

bool scrubbing_step(struct world *world, struct entity *entity, struct erasures *erasures)
{
    if (!entity->scrubbing) {
        entity->scrubbing = begin(world, entity, erasures);
        return true;
    }
    if (read_some(world, entity, erasures))
        return true;
    struct scrubbing *scrubbing = entity->scrubbing;
    scrubbing->number = erasure_set_next(&scrubbing->concerned, scrubbing->number);
    if (scrubbing->number == ERASURES_MAX) {
        scrubbing_abandon(entity);
        return false;
    }
    if (!rewrite_some(world, entity, erasures)) {
        scrubbing->number++;
        scrubbing->place = (struct scrub_place){0};
    }
    return true;
}
