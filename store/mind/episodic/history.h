// All of one NPC's episodes. The few that a later deed can still change are live, as plain
// structs. The rest are packed into pages, in the order in which they settled.
#pragma once

#include "store/mind/episodic/pages.h"
#include "store/rules/calendar.h"

#define HISTORY_MAX_LIVE 512

struct tallies;
struct task_index;
struct world;

// The open episodes, which `begin` and `stop` control.
struct task_stack {
    int64_t deadline;   // when it closes by itself; TICKS_FOREVER if none is open
    int64_t start;      // of the `begin` that last changed it
    uint64_t signature; // of that `begin`'s details
};

struct history {
    struct episode *live; // by id
    struct pages pages;
    uint32_t live_count, live_capacity;
    uint32_t count, pinned_count;
    int64_t latest_start; // of the NPC's own episodes; a deed before it is late
    struct task_stack stack;
    struct task_index *index; // a cache, or NULL
    struct tallies *tallies;  // likewise; see opinion/tallies.h
    struct episode *unpacked; // likewise; see history_unpack
    bool may_have_guarded;    // if not, none of its own deeds needs discretion
    bool may_have_amends;
};

void history_init(struct history *history);

// Neither frees the struct, and only the second releases the terms.
void history_close(struct history *history, struct heap *heap);
void history_empty(struct world *world, struct history *history);

void history_trim(struct history *history, struct heap *heap);

// Both copy the episode, and retain its terms. Adding a live one may move the others.
struct episode *history_add_live(struct world *world, struct history *history,
                                 const struct episode *episode);
void history_add_settled(struct world *world, struct history *history,
                         const struct episode *episode);

// Packs the live episodes that nothing can join or repeat any more.
void history_settle(struct world *world, struct history *history);

// Returns how many went.
size_t history_remove_if(struct world *world, struct history *history,
                         const struct removal *removal);

// Puts the episode in place of the one with its id, from which it may borrow.
void history_replace(struct world *world, struct history *history, const struct episode *episode);

// For a history that will be read many times and never change again: makes each reading quicker,
// for five times the memory.
void history_unpack(struct history *history, struct heap *heap);

// Steps through a history that does not change meanwhile: the packed episodes, then the live.
struct history_reader {
    const struct history *history;
    struct page_place place;
    uint32_t unpacked_index, live_index;
    int64_t least_end;
    const uint8_t *rest, *end; // of the episode, if only its head has been unpacked
    struct episode episode;
};

// It may leave out packed episodes that ended before `least_end`.
static inline struct history_reader history_read_recent(const struct history *history,
                                                        int64_t least_end)
{
    return (struct history_reader){history, .least_end = least_end};
}

static inline struct history_reader history_read(const struct history *history)
{
    return history_read_recent(history, INT64_MIN);
}

// Gives the next episode's head, or NULL. history_whole completes it.
const struct episode *history_next(struct history_reader *reader);
const struct episode *history_whole(struct history_reader *reader);

static inline void history_take_head(struct history_reader *reader, struct packed_episode packed)
{
    reader->rest = episode_unpack_head(packed, &reader->episode);
    reader->end = packed.body + episode_body_size(packed);
}

bool history_find(const struct history *history, uint64_t id, struct episode *found);

// Takes every episode through an editor, and packs it again. The editor owns the episode's objects,
// on no heap, and may put in any term that stays held until the end. False drops the episode. With
// `settle`, none stays live.
typedef bool episode_editor(struct episode *episode, void *context);
void history_rewrite(struct world *world, struct history *history, bool settle,
                     episode_editor *edit, void *context);
