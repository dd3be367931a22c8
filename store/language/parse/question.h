// Reads a question in English into a frame: what is asked for, and its words for who, what and
// when.
#pragma once

#include "store/base/buffer.h"
#include "store/base/fault.h"
#include "store/rules/calendar.h"

#define QUESTION_MAX_MENTIONS 6
#define QUESTION_MAX_TOLD 16

enum question_kind {
    QUESTION_DEED, // any part of one: see `enum asked`
    QUESTION_DID,
    QUESTION_SAW,
    QUESTION_HEARD,
    QUESTION_TOLD_BY, // the topic
    QUESTION_TOLD_TO,
    QUESTION_NEWS,
    QUESTION_STORY,
    QUESTION_DOING,
    QUESTION_USUALLY,
    QUESTION_WHERE,
    QUESTION_LAST_SEEN,
    QUESTION_KNOWS,
    QUESTION_WHO_IS,
    QUESTION_NAME,
    QUESTION_ATTRIBUTE,
    QUESTION_LOOKS,
    QUESTION_IS,  // "is Tom a miller?": `topic` runs on
    QUESTION_HAS, // "do you have a brother?"
    QUESTION_THINKS,
    QUESTION_LIKES, // whom
    QUESTION_LOVES,
    QUESTION_DISLIKES,
    QUESTION_DEAD, // or alive
    QUESTION_WHO_TOLD,
    QUESTION_WITNESSED,
    QUESTION_WHO_SAW,
    QUESTION_WHO_KNOWS,
    QUESTION_WHOSE, // "who lives at the mill?"
    QUESTION_GREETING,
    QUESTION_WELFARE,
    QUESTION_THANKS,
    QUESTION_CONDOLENCE,
    QUESTION_FAREWELL,
    QUESTION_KIND_COUNT,
};

enum asked {
    ASKED_WHETHER,
    ASKED_ACTOR,
    ASKED_PATIENT, // "who was killed?"
    ASKED_THING,
    ASKED_COMPANY,
    ASKED_MEANS,
    ASKED_PLACE,
    ASKED_TIME,
    ASKED_REASON,
    ASKED_COUNT,
    ASKED_EVENT, // "what happened at the mill?"
    ASKED_MORE,  // "tell me more"
    ASKED_LIMIT,
};

enum question_mark {
    MARK_HABIT = 1 << 0, // "usually", or the present tense
    MARK_FIRST = 1 << 1,
    MARK_LAST = 1 << 2,
    MARK_ELSE = 1 << 3,    // what has been told already is not wanted
    MARK_RUNS_ON = 1 << 4, // `actor` is "Old Nan steal the cake": only names can tell where it ends
    MARK_GUESS = 1 << 5,   // it is only a question if the NPC knows the topic
    MARK_WIDENS = 1 << 6,  // if the period holds nothing on the topic, any time will do
    MARK_FIRST_PERSON = 1 << 7,
    MARK_THIRD_PERSON = 1 << 8,
    MARK_TO_HEARER = 1 << 9,         // "you"
    MARK_SAME_DEED = 1 << 10,        // the first of `told`
    MARK_WHICH_CAME_FIRST = 1 << 11, // "before or after the fire?", of which `when` has "before"
};

// What earlier answers have left for "she", "it" and "what else?" to mean. The latest come first.
struct antecedents {
    struct text npc;                             // who answered
    struct text mentions[QUESTION_MAX_MENTIONS]; // ids
    uint64_t told[QUESTION_MAX_TOLD];            // episodes
};

// Any text may be empty. A deed is `actor` and then `topic`, in the active voice.
struct question {
    enum question_kind kind;
    enum asked asked;
    unsigned marks;
    struct text who; // whose mind is asked; empty for the hearer's, or the whole world's
    struct text actor, topic, attr, when;
    int64_t sentences; // 0 if it does not say
    struct antecedents before;
    struct buffer blocks; // hold the texts
};

// `has_hearer` says whether there is a "you", to whom "where is the knife?" is then put. `thread`
// is from an earlier answer, or empty. Close the question even if it cannot be read.
bool question_parse(const struct calendar *calendar, struct text typed, struct text thread,
                    bool has_hearer, struct question *question, struct fault *fault);
void question_close(struct question *question);

bool question_has_told(const struct question *question, uint64_t episode);

// Says what can be asked instead, and gives false.
bool question_refuse(const struct calendar *calendar, struct text typed, struct fault *fault);

// With any attribute that follows it: "Wren's theft".
struct text question_whole_topic(struct question *question);

// All time if it names none, or one that is counted from a deed.
struct period question_period(const struct calendar *calendar, int64_t clock,
                              const struct question *question);
