// The lines that one NPC has said, heard or been told of, and its notes to itself.
#pragma once

#include "store/mind/belief/common_knowledge.h"
#include "store/mind/mind.h"

#define NOVELTY_MAX 127 // in tenths of a new word
#define LINE_IMPORTANCE_MASK 0xfffff

// A saying as one mind holds it.
struct __attribute__((packed, aligned(4))) kept_line {
    struct saying *saying;
    millionths importance : 21;
    uint32_t novelty : 7;
    uint32_t is_pinned : 1;
    uint32_t is_secret : 1;
    uint32_t is_hearsay : 1; // so it has a source among the exchanges
    uint32_t is_note : 1;
};

// Saved in rows.
enum line_exchange_kind {
    LINE_SOURCE,      // they told the NPC, who had not heard it
    LINE_OVERHEARD,   // the same, but they were telling somebody else
    LINE_HEARD_AGAIN, // they told the NPC, who knew it already
    LINE_TOLD,        // the NPC told them
    LINE_EXCHANGE_KINDS,
};

// A line has been passed on between the NPC and another.
struct line_exchange {
    uint64_t line;
    int64_t t;
    term_id other;
    uint16_t hops; // of a source: the tellings since it was said
    uint8_t kind;
};

static inline bool exchange_is_source(const struct line_exchange *exchange)
{
    return exchange->kind <= LINE_OVERHEARD;
}

struct speech {
    struct sayings *pool;
    struct kept_line *lines;         // by time, then by id
    struct line_exchange *exchanges; // by line
    uint32_t count, capacity;
    uint32_t exchange_count, exchange_capacity;
    uint32_t pinned_count, hearsay_count;
    uint32_t vector_count, vector_length; // all have one length, which is 0 if there are none
};

const struct speech *speech_of(const struct entity *npc);

// The NPC must have been edited.
struct speech *speech_edit(struct world *world, struct entity *npc);

// Each gives NULL if there is none. Of several with one key, the latest is meant.
struct kept_line *speech_find(const struct speech *speech, uint64_t id);
struct kept_line *speech_find_at(const struct speech *speech, int64_t t, uint64_t id); // quicker
struct kept_line *speech_find_key(const struct speech *speech, struct text key);
struct kept_line *speech_find_note(const struct speech *speech, struct text key);

// `line` gives all but the saying. A vector of another length than the mind's is left out.
struct kept_line *speech_add(struct world *world, struct speech *speech, struct saying_parts parts,
                             struct kept_line line);

// With their exchanges. Returns how many went.
typedef bool line_test(const struct kept_line *line, const void *context);
uint32_t speech_remove_if(struct world *world, struct speech *speech, line_test *test,
                          const void *context);
bool speech_remove(struct world *world, struct speech *speech, uint64_t id);

// Takes every line through an editor, which may put in any term or text that lasts until its next
// call. False drops the line.
typedef bool line_editor(struct saying_parts *parts, struct kept_line *line, void *context);
void speech_rewrite(struct world *world, struct speech *speech, line_editor *edit, void *context);

// The same from one place on, for the lines that pass a test, until the editor has had so many
// bytes. Gives the place that comes next.
struct line_rewrite {
    line_editor *edit;
    void *context;
    line_test *test; // NULL for all
    size_t max_bytes;
};

uint32_t speech_rewrite_some(struct world *world, struct speech *speech,
                             const struct line_rewrite *rewrite, uint32_t from);

void speech_pin(struct speech *speech, struct kept_line *line, bool is_pinned);

// Those of one line.
struct exchange_list {
    const struct line_exchange *items;
    uint32_t count;
};

struct exchange_list speech_exchanges(const struct speech *speech, uint64_t line);
void speech_add_exchange(struct world *world, struct speech *speech, struct line_exchange exchange);
void speech_remove_exchange(struct world *world, struct speech *speech, uint32_t place);

// NULL unless it is hearsay.
const struct line_exchange *speech_source(const struct speech *speech,
                                          const struct kept_line *line);

// Why the NPC thinks that the other knows the line.
enum grounds speech_known_to(const struct terms *terms, const struct speech *speech,
                             const struct kept_line *line, term_id other);

// Whom the NPC was talking with, or listening to; or 0.
static inline term_id line_partner(const struct kept_line *line, term_id self)
{
    const union setting *setting = &line->saying->setting;
    return setting->speaker == self ? setting->to : setting->speaker;
}

// Where lines and deeds are listed together, this stands for a line. It has no task, and
// speech_find_at gives the rest.
struct episode line_as_episode(const struct entity *npc, const struct kept_line *line);

static inline bool episode_is_a_line(const struct episode *episode)
{
    return episode->task == 0;
}

static inline const char *line_task(const struct kept_line *line)
{
    return line->is_note ? "note" : "say";
}

// By id, or by key if that has data.
bool speech_find_episode(const struct entity *npc, uint64_t id, struct text key,
                         struct episode *found);
