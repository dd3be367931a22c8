// Picks a few episodes out of a history by their leads, without reading the others.
#pragma once

#include "store/mind/episodic/history.h"

struct sifter {
    // Optional. None of the next episodes ended, or was heard of, after `latest`.
    void (*begin_page)(int64_t latest, void *context);
    // The importance may have been rounded up.
    bool (*may_want)(uint64_t id, millionths importance, void *context);
    // The reader has the episode's head. history_whole completes it.
    void (*offer)(struct history_reader *reader, void *context);
};

__attribute__((always_inline)) static inline void sift_page(const struct episode_page *page,
                                                            struct sifter sifter, void *context)
{
    if (sifter.begin_page)
        sifter.begin_page(page->latest, context);
    bool has_wide_ids = page->greatest_id > UINT32_MAX;
    struct packed_episode packed = {page_lead(page, 0), page->bytes};
    for (unsigned left = page->count; left > 0; left--) {
        if (sifter.may_want(has_wide_ids ? episode_packed_id(packed) : packed.lead->id_low,
                            packed.lead->percent * PERCENT, context)) {
            struct history_reader reader;
            history_take_head(&reader, packed);
            sifter.offer(&reader, context);
        }
        packed.body += episode_body_size(packed);
        packed.lead--;
    }
}

// Offers the packed episodes that may be wanted, and then all the live ones. With `newest_first`,
// the order is only roughly that, and must not decide a result.
__attribute__((always_inline)) static inline void
history_sift(const struct history *history, bool newest_first, struct sifter sifter, void *context)
{
    const struct pages *pages = &history->pages;
    for (uint32_t i = 0; i < pages->count; i++) {
        const struct episode_page *page = &pages->all[newest_first ? pages->count - 1 - i : i];
        if (i + 2 < pages->count)
            page_prefetch_leads(newest_first ? page - 2 : page + 2);
        sift_page(page, sifter, context);
    }
    for (uint32_t i = 0; i < history->live_count; i++)
        sifter.offer(&(struct history_reader){.episode = history->live[i]}, context);
}
