#include "store/world/senders.h"

void senders_init(struct senders *senders)
{
    TAILQ_INIT(&senders->by_recency);
    senders->count = 0;
}

void senders_close(struct senders *senders, struct heap *heap)
{
    for (struct sender *sender = TAILQ_FIRST(&senders->by_recency), *next; sender; sender = next) {
        next = TAILQ_NEXT(sender, by_recency);
        heap_free(heap, sender);
    }
}

int64_t senders_last_durable(const struct terms *terms, struct text name)
{
    term_id id = terms_find(terms, TERM_CLIENT, name);
    const struct sender *sender = id ? terms_get(terms, id)->owner : NULL;
    return sender && sender->durable != SEQ_NONE ? sender->durable : 0;
}

static struct sender *make_room(struct senders *senders, struct terms *terms)
{
    if (senders->count < SENDERS_MAX) {
        senders->count++;
        return heap_zeroed(terms->heap, sizeof(struct sender));
    }
    struct sender *oldest = TAILQ_FIRST(&senders->by_recency);
    TAILQ_REMOVE(&senders->by_recency, oldest, by_recency);
    terms_get(terms, oldest->name)->owner = NULL;
    terms_release(terms, oldest->name);
    return oldest;
}

struct sender *senders_hear(struct senders *senders, struct terms *terms, term_id name)
{
    struct sender *sender = terms_get(terms, name)->owner;
    if (sender) {
        TAILQ_REMOVE(&senders->by_recency, sender, by_recency);
    } else {
        sender = make_room(senders, terms);
        *sender = (struct sender){.name = terms_retain(terms, name)};
        sender->applied = sender->sealed = sender->durable = SEQ_NONE;
        terms_get(terms, name)->owner = sender;
    }
    TAILQ_INSERT_TAIL(&senders->by_recency, sender, by_recency);
    sender->commits_behind = 2; // the one that may be under way, and the next
    return sender;
}

// Those that are behind are the most recent, so neither walk goes past them.
#define FOR_EACH_BEHIND(each, senders)                                                             \
    for (struct sender * (each) = TAILQ_LAST(&(senders)->by_recency, sender_list);                 \
         (each) && (each)->commits_behind > 0; (each) = TAILQ_PREV(each, sender_list, by_recency))

void senders_seal(struct senders *senders)
{
    FOR_EACH_BEHIND (each, senders) {
        each->sealed = each->applied;
        each->commits_behind = 1;
    }
}

void senders_committed(struct senders *senders)
{
    FOR_EACH_BEHIND (each, senders) {
        each->durable = each->sealed;
        if (each->commits_behind == 1)
            each->commits_behind = 0;
    }
}

void senders_copy(struct senders *to, struct terms *terms, const struct senders *from,
                  const struct terms *from_terms)
{
    const struct sender *each;
    TAILQ_FOREACH (each, &from->by_recency, by_recency) {
        term_id name = terms_intern(terms, TERM_CLIENT, terms_text(from_terms, each->name));
        struct sender *copy = senders_hear(to, terms, name);
        terms_release(terms, name);
        copy->applied = each->applied;
        copy->sealed = each->sealed;
        copy->durable = each->durable;
        copy->commits_behind = each->commits_behind;
    }
}
