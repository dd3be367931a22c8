#include "store/language/reply/talk_search.h"

#include "store/language/parse/topic.h"

// The cue knows terms by their ids, which a night or an eviction may have given to others.
static struct cue *cue_of(struct talk_search *search, const struct world *world)
{
    if (search->destroyed != world->terms.destroyed)
        talk_search_pause(search);
    if (!search->has_cue)
        cue_init(&search->cue, buffer_text(&search->words));
    search->has_cue = true;
    search->destroyed = world->terms.destroyed;
    return &search->cue;
}

static bool takes_deed(void *context, const struct world *world, const struct entity *npc,
                       const struct episode *deed)
{
    struct talk_search *search = context;
    return deed->id == search->id ||
           (deed->key &&
            text_equal(terms_text(&world->terms, deed->key), buffer_text(&search->words))) ||
           topic_describes(world, cue_of(search, world), deed, npc->id);
}

static bool takes_belief(void *context, const struct world *world,
                         const struct talking_point *belief)
{
    struct cue *cue = cue_of(context, world);
    return cue_is_met(cue, cue_match(cue, world, belief->subject).found |
                               cue_match(cue, world, belief->attr).found |
                               cue_match(cue, world, belief->value).found);
}

struct talk_filter talk_search_begin(struct talk_search *search, struct text words)
{
    buffer_add(&search->words, words);
    int64_t number;
    if (text_take_digits(&words, &number) && words.size == 0)
        search->id = (uint64_t)number;
    return (struct talk_filter){takes_deed, takes_belief, search};
}

void talk_search_pause(struct talk_search *search)
{
    if (search->has_cue)
        cue_close(&search->cue);
    search->has_cue = false;
}

void talk_search_close(struct talk_search *search)
{
    talk_search_pause(search);
    buffer_close(&search->words);
}
