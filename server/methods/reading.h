// Arguments that several methods read in the same way. What gives false has set the call's error.
#pragma once

#include "server/service/call.h"

static inline millionths read_fraction(const struct call *call, enum arg_name name)
{
    return call->args->given[name] ? millionths_from(call->args->value[name].number) : 0;
}

static inline enum flag_change read_flag_change(const struct call *call, enum arg_name name)
{
    return !call->args->given[name] ? FLAG_KEEP : args_flag(call->args, name) ? FLAG_ON : FLAG_OFF;
}

// `vector` as the store keeps one, or empty. It lasts until the call ends.
struct text read_vector(struct call *call);

// The same, to be compared with those of a mind.
bool read_vector_of(struct call *call, const struct entity *npc, struct text *vector);

// `attrs`, or a `value`, whose name is then `attr`. They last until the call ends.
struct attribute *read_attributes(struct call *call, enum arg_name name, uint32_t *count);

// From `when`, or `from` and `to`.
bool read_period(struct call *call, struct period *period);

// Whether `when` is counted from a deed, as "before the wedding" is.
bool read_is_by_landmark(const struct call *call);

// read_period, which may count from any deed in that mind, secret or not.
bool read_period_of(struct call *call, const struct entity *npc, struct period *period);

// The `episode` argument as an id, or 0 if it is not all digits.
uint64_t read_episode_id(const struct call *call);

// Finds `episode` among the visited NPC's deeds and lines. `npc` may be NULL.
bool read_episode(struct call *call, const struct entity *npc, struct episode *found);

// The same in a write, for the id of an episode of `npc`.
bool read_episode_of_npc(struct call *call, uint64_t *id);

// Refuses a line, for what can only be done with a deed. `name` is the argument at fault.
bool read_check_deed(struct call *call, uint64_t id, enum arg_name name, const char *advice);

// A method is about an `episode`, or else about a `subject` and perhaps its `attr`.
bool read_episode_or_subject(struct call *call, bool needs_attr);

// As read_episode, but it refuses nothing.
bool seek_episode(struct call *call, const struct entity *npc, struct episode *found);

// The visited roster of `group`, or NULL if that was left out.
enum outcome read_group(struct call *call, const struct entity **roster);
