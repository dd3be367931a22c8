#include "store/mind/episodic/task_index.h"

#include "store/base/keymap.h"

// Reading fewer takes less time than an answer does to send.
#define LEAST_INDEXED 256

struct task_index {
    struct keymap names;
    struct buffer heads;       // of uint32_t, for each name: its last entry's number plus one
    struct buffer entries;     // of struct entry
    struct page_place indexed; // so far
};

struct entry {
    struct packed_episode packed;
    uint32_t previous; // as a head
};

void task_index_drop(struct history *history)
{
    struct task_index *index = history->index;
    if (!index)
        return;
    keymap_close(&index->names);
    buffer_close(&index->heads);
    buffer_close(&index->entries);
    heap_free(NULL, index);
    history->index = NULL;
}

static void enter(struct task_index *index, term_id name, struct packed_episode packed)
{
    uint32_t number = keymap_add(&index->names, name);
    uint32_t none = 0;
    if (number == BUFFER_COUNT(&index->heads, uint32_t))
        BUFFER_PUSH(&index->heads, none);
    uint32_t *head = BUFFER_ITEMS(&index->heads, uint32_t) + number;
    if (*head && BUFFER_ITEMS(&index->entries, struct entry)[*head - 1].packed.lead == packed.lead)
        return; // the name is on its path twice
    struct entry entry = {packed, *head};
    BUFFER_PUSH(&index->entries, entry);
    *head = (uint32_t)BUFFER_COUNT(&index->entries, struct entry);
}

static const struct task_index *catch_up(const struct terms *terms, struct history *history)
{
    if (!history->index) {
        history->index = heap_zeroed(NULL, sizeof *history->index);
        history->index->names = keymap_of(0);
    }
    struct task_index *index = history->index;
    for (struct packed_episode packed;
         (packed = pages_next(&history->pages, &index->indexed, INT64_MIN)).lead;) {
        struct episode episode;
        episode_unpack(packed, &episode);
        for (term_id task = episode.task; task;
             task = episode.via == VIA_SELF ? 0 : terms_get(terms, task)->parts[0])
            enter(index, task_name(terms, task), packed);
    }
    return index;
}

void task_index_visit(const struct terms *terms, const struct history *history, term_id name,
                      void (*visit)(const struct episode *episode, void *context), void *context)
{
    struct history_reader reader = history_read(history);
    if (history->count >= LEAST_INDEXED) {
        const struct task_index *index = catch_up(terms, (struct history *)history);
        uint32_t number = keymap_find(&index->names, name);
        for (uint32_t next =
                 number == KEYMAP_ABSENT ? 0 : BUFFER_ITEMS(&index->heads, uint32_t)[number];
             next;) {
            struct entry entry = BUFFER_ITEMS(&index->entries, struct entry)[next - 1];
            episode_unpack(entry.packed, &reader.episode);
            visit(&reader.episode, context);
            next = entry.previous;
        }
        reader.place = index->indexed; // which leaves the live ones
    }
    while (history_next(&reader)) {
        const struct episode *episode = history_whole(&reader);
        if (episode->via == VIA_SELF ? task_name(terms, episode->task) == name
                                     : task_has_name(terms, episode->task, name))
            visit(episode, context);
    }
}
