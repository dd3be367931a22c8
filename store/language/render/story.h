// A period of an NPC's life in so many sentences.
#pragma once

#include "store/language/render/groups.h"

struct story_line {
    const char *clause; // for voice_finish
    double score;
    size_t first_id, id_count; // in the story's `ids`: the episodes behind it
};

struct story {
    struct buffer lines; // of struct story_line
    struct buffer ids;   // of uint64_t
    size_t untold;       // groups for which there was no room
};

struct story story_of(struct voice *voice, const struct story_query *query);
void story_close(struct story *story);

struct told_list story_told_in(struct voice *voice, const struct story *story,
                               const struct story_line *line);

// What to say when the story has no lines.
const char *story_blank(struct voice *voice, const struct story_query *query);

// Each adds the whole story to a paragraph. If it has no lines, only the second says so.
bool story_put_if_any(struct voice *voice, const struct story_query *query, struct buffer *out);
void story_put(struct voice *voice, const struct story_query *query, struct buffer *out);

// One episode with its details and date, how the NPC knows of it, and any amends for it.
const char *story_of_episode(struct voice *voice, const struct episode *episode);

// The same, dwelling on the part of one of its companions.
const char *story_of_accomplice(struct voice *voice, const struct episode *episode,
                                term_id accomplice);
