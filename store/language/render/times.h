// When and how often, in the phrasebook's words, and more vaguely with age.
#pragma once

#include "store/language/render/voice.h"
#include "store/mind/episodic/recall.h"

// Two in the morning belongs to the night of the day before.
struct moment {
    int64_t day;
    const struct day_part *part; // NULL for the whole day

    // Only of a deed, which may then be dated by another, or dated wrongly.
    uint64_t episode;
    int64_t start;
    millionths importance;
    bool is_hazy, is_step;
};

struct moment moment_at(const struct voice *voice, int64_t t);

// When it began; but a long stretch whose middle is at night, as sleep's is, belongs to that night.
struct moment moment_of(const struct voice *voice, const struct episode *episode);

bool episode_is_under_way(const struct world *world, const struct episode *episode);

// "yesterday evening", "on Wednesday last week", "about three weeks ago", and for an old deed
// "about two years ago, a few days after the fire".
const char *times_moment(struct voice *voice, struct moment moment);

// "about three weeks ago", "about two years ago".
const char *times_ago(struct voice *voice, int64_t days_ago);

// "about three weeks", "about two years".
const char *times_length(struct voice *voice, int64_t days);

// Whether times_moment names the very day.
bool times_is_sharp(const struct voice *voice, int64_t day);

const char *times_weekday(struct voice *voice, int64_t day);

// A wording whose slots are a part's name and its plural.
const char *times_part(struct voice *voice, enum wording wording, const struct day_part *part);

// "last week" if those days are that week, and so on; else "".
const char *times_days(struct voice *voice, int64_t first, int64_t last);

const char *times_of_bag(struct voice *voice, int64_t first_day, int64_t last_day);

// "twice", "five times".
const char *times_counted(struct voice *voice, int64_t count);
