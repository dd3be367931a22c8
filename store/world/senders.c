#include "store/world/senders.h"

void senders_init(struct senders *senders)
{
    TAILQ_INIT(&senders->by_recency);
    senders->count = senders->gap_count = 0;
}

void senders_close(struct senders *senders, struct heap *heap)
{
    for (struct sender *sender = TAILQ_FIRST(&senders->by_recency), *next; sender; sender = next) {
        next = TAILQ_NEXT(sender, by_recency);
        heap_free(heap, sender->seqs.gaps);
        heap_free(heap, sender);
    }
}

const struct sender *senders_find(const struct terms *terms, struct text name)
{
    term_id id = terms_find(terms, TERM_CLIENT, name);
    return id ? terms_get(terms, id)->owner : NULL;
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
    senders->gap_count -= oldest->seqs.gap_count;
    heap_free(terms->heap, oldest->seqs.gaps);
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
        terms_get(terms, name)->owner = sender;
    }
    TAILQ_INSERT_TAIL(&senders->by_recency, sender, by_recency);
    sender->commits_behind = 2; // the one that may be under way, and the next
    return sender;
}

// Those with the most give up their oldest, so one that skips numbers harms no other.
static void halve_gaps(struct senders *senders, struct heap *heap)
{
    _Static_assert(SENDERS_MAX <= SENDERS_MAX_GAPS / 2, "there must be room for one gap each");
    for (uint32_t most = SENDERS_MAX_GAPS / 2; senders->gap_count > SENDERS_MAX_GAPS / 2;
         most /= 2) {
        senders->gap_count = 0;
        struct sender *each;
        TAILQ_FOREACH (each, &senders->by_recency, by_recency) {
            seq_set_merge_gaps(&each->seqs, heap, most);
            senders->gap_count += each->seqs.gap_count;
        }
    }
}

void senders_use(struct senders *senders, struct terms *terms, term_id name, int64_t seq)
{
    struct sender *sender = senders_hear(senders, terms, name);
    sender->out_of_order |= seq < sender->seqs.highest;
    senders->gap_count -= sender->seqs.gap_count;
    seq_set_use(&sender->seqs, terms->heap, seq);
    senders->gap_count += sender->seqs.gap_count;
    if (senders->gap_count > SENDERS_MAX_GAPS)
        halve_gaps(senders, terms->heap);
}

void senders_note_opening(struct senders *senders, struct opening opening)
{
    TAILQ_LAST(&senders->by_recency, sender_list)->opening = opening;
}

// Those that are behind are the most recent, so neither walk goes past them.
#define FOR_EACH_BEHIND(each, senders)                                                             \
    for (struct sender * (each) = TAILQ_LAST(&(senders)->by_recency, sender_list);                 \
         (each) && (each)->commits_behind > 0; (each) = TAILQ_PREV(each, sender_list, by_recency))

void senders_seal(struct senders *senders)
{
    FOR_EACH_BEHIND (each, senders) {
        each->sealed = (struct progress){each->seqs.highest, seq_set_complete(&each->seqs)};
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
        copy->seqs = each->seqs;
        seq_set_own_gaps(&copy->seqs, terms->heap);
        copy->out_of_order = each->out_of_order;
        copy->opening = each->opening;
        copy->sealed = each->sealed;
        copy->durable = each->durable;
        copy->commits_behind = each->commits_behind;
    }
    to->gap_count = from->gap_count;
}
