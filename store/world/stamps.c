#include "store/world/stamps.h"

#include "store/base/dice.h"

struct stamps *stamps_append(struct stamps *stamps, struct heap *heap, struct stamp stamp)
{
    uint32_t count = stamps ? stamps->count : 0;
    stamps = heap_resize(heap, stamps, sizeof *stamps + (count + 1) * sizeof stamp);
    stamps->items[count] = stamp;
    stamps->count = count + 1;
    return stamps;
}

static void drop_oldest(struct stamps *stamps)
{
    uint32_t oldest = 0;
    for (uint32_t i = 1; i < stamps->count; i++)
        oldest = stamps->items[i].t < stamps->items[oldest].t ? i : oldest;
    array_close_gap(stamps->items, &stamps->count, oldest, sizeof *stamps->items);
}

bool stamps_admit(const struct stamping *stamping, enum stamped what, term_id first, term_id second)
{
    uint64_t names = (uint64_t)terms_fingerprint(stamping->terms, first) << 32 |
                     terms_fingerprint(stamping->terms, second);
    struct stamp stamp = {(uint32_t)dice_with(dice_with(0, what), names), stamping->t};
    struct stamps *stamps = *stamping->stamps;
    uint32_t place = 0;
    while (stamps && place < stamps->count && stamps->items[place].key < stamp.key)
        place++;
    if (stamps && place < stamps->count && stamps->items[place].key == stamp.key) {
        if (stamps->items[place].t > stamp.t)
            return false;
        stamps->items[place] = stamp;
    } else if (stamp.t > 0) { // nothing can be older than 0
        stamps = *stamping->stamps = stamps_append(stamps, stamping->terms->heap, stamp);
        stamps->count--;
        array_open_gap(stamps->items, &stamps->count, place, sizeof stamp);
        stamps->items[place] = stamp;
        if (stamps->count > STAMPS_MAX)
            drop_oldest(stamps);
    }
    return true;
}

uint32_t stamps_filter_attributes(const struct stamping *stamping, enum stamped what,
                                  term_id subject, struct attribute *items, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (stamps_admit(stamping, what, subject, items[i].name))
            items[kept++] = items[i];
    }
    return kept;
}

void stamps_filter(const struct stamping *stamping, struct profile_change *change)
{
    struct profile *given = &change->profile;
    term_id *names[] = {[STAMPED_NAME] = &given->name,
                        [STAMPED_KIND] = &given->kind,
                        [STAMPED_ARCHETYPE] = &given->archetype};
    for (enum stamped what = STAMPED_NAME; what <= STAMPED_ARCHETYPE; what++) {
        if (*names[what] && !stamps_admit(stamping, what, 0, 0))
            *names[what] = 0;
    }
    given->has_affords = given->has_affords && stamps_admit(stamping, STAMPED_AFFORDS, 0, 0);
    given->has_groups = given->has_groups && stamps_admit(stamping, STAMPED_GROUPS, 0, 0);
    given->has_dead = given->has_dead && stamps_admit(stamping, STAMPED_DEAD, 0, 0);
    for (unsigned i = 0; i < TRAIT_COUNT; i++)
        given->has_trait[i] =
            given->has_trait[i] && stamps_admit(stamping, STAMPED_TRAITS + i, 0, 0);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < change->unset_count; i++) {
        if (stamps_admit(stamping, STAMPED_ATTRIBUTE, 0, change->unset[i]))
            change->unset[kept++] = change->unset[i];
    }
    change->unset_count = kept;
    given->attribute_count = stamps_filter_attributes(stamping, STAMPED_ATTRIBUTE, 0,
                                                      given->attributes, given->attribute_count);
}
