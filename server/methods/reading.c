#include "server/methods/reading.h"

#include "server/service/residency.h"
#include "store/language.h"
#include "store/queries.h"

#include <inttypes.h>

struct attribute *read_attributes(struct call *call, enum arg_name name, uint32_t *count)
{
    const union arg *attrs = &call->args->value[name];
    struct terms *terms = &call->world->terms;
    *count = call->args->given[name] ? (uint32_t)attrs->attributes.count : 0;
    struct attribute *attributes = call_array(call, *count, sizeof *attributes);
    for (uint32_t i = 0; i < *count; i++) {
        const struct arg_attribute *given = &attrs->attributes.items[i];
        struct text attr = given->name.data ? given->name : call_text(call, ARG_attr);
        attributes[i].name = terms_borrow(terms, TERM_LABEL, attr);
        attributes[i].value = terms_borrow(terms, TERM_LABEL, given->value);
        attributes[i].in_list = given->in_list;
    }
    return attributes;
}

struct text read_vector(struct call *call)
{
    if (!call->args->given[ARG_vector])
        return (struct text){0};
    struct cursor cursor = cursor_over(call_text(call, ARG_vector));
    uint32_t count = cursor_take(&cursor).size;
    double *numbers = call_array(call, count, sizeof *numbers);
    for (uint32_t i = 0; i < count; i++) {
        struct token token = cursor_take(&cursor);
        token_number(&token, &numbers[i]);
    }
    return vector_quantise(numbers, count, call_array(call, count, 1));
}

bool read_vector_of(struct call *call, const struct entity *npc, struct text *vector)
{
    struct fault fault;
    *vector = read_vector(call);
    if (speaking_check_vector(call->world, npc, vector->size, &fault))
        return true;
    call_refuse_for(call, &fault);
    return false;
}

bool read_period(struct call *call, struct period *period)
{
    const struct args *args = call->args;
    if (!args->given[ARG_when]) {
        *period = (struct period){.from = args_integer(args, ARG_from, -TICKS_FOREVER),
                                  .to = args_integer(args, ARG_to, TICKS_FOREVER)};
        return period->from <= period->to ||
               rpc_fail(call->error, RPC_BAD_REQUEST, "to",
                        "`to` is %" PRId64 ", which is before `from` at %" PRId64, period->to,
                        period->from);
    }
    if (args->given[ARG_from] || args->given[ARG_to])
        return rpc_fail(call->error, RPC_BAD_REQUEST, "when",
                        "give the period as `when`, or as `from` and `to`, but not both ways");
    struct fault fault;
    if (when_parse(&call->world->rules->calendar, call->world->clock, call_text(call, ARG_when),
                   period, &fault))
        return true;
    call_refuse_for(call, &fault);
    return false;
}

bool read_is_by_landmark(const struct call *call)
{
    const bool *given = call->args->given;
    return given[ARG_when] && !given[ARG_from] && !given[ARG_to] &&
           landmark_is_period(&call->world->rules->calendar, call_text(call, ARG_when));
}

bool read_period_of(struct call *call, const struct entity *npc, struct period *period)
{
    if (!read_is_by_landmark(call))
        return read_period(call, period);
    return landmark_period(call->world, npc, call_text(call, ARG_when), period) ||
           rpc_fail(call->error, RPC_NOT_FOUND, "when",
                    "\"%.*s\" remembers no deed to count \"%.*s\" from",
                    TEXT_QUOTE(call_text(call, ARG_npc)), TEXT_QUOTE(call_text(call, ARG_when)));
}

uint64_t read_episode_id(const struct call *call)
{
    struct text digits = call_text(call, ARG_episode);
    int64_t id;
    return text_take_digits(&digits, &id) && digits.size == 0 ? (uint64_t)id : 0;
}

static bool find_by_id(const struct entity *npc, uint64_t id, struct episode *found)
{
    return history_find(&npc->mind->history, id, found) ||
           speech_find_episode(npc, id, (struct text){0}, found);
}

// A number is an id before it is a key, and a string the other way round.
bool seek_episode(struct call *call, const struct entity *npc, struct episode *found)
{
    struct text name = call_text(call, ARG_episode);
    uint64_t id = read_episode_id(call);
    return (call->args->numeric[ARG_episode] && find_by_id(npc, id, found)) ||
           recall_by_key(call->world, npc, name, found) ||
           speech_find_episode(npc, 0, name, found) || (id && find_by_id(npc, id, found));
}

bool read_episode(struct call *call, const struct entity *npc, struct episode *found)
{
    struct text name = call_text(call, ARG_episode);
    if (npc && seek_episode(call, npc, found))
        return true;
    rpc_fail(call->error, RPC_NOT_FOUND, "episode",
             "\"%.*s\" remembers no episode with the id or key \"%.*s\"",
             TEXT_QUOTE(call_text(call, ARG_npc)), TEXT_QUOTE(name));
    return false;
}

bool read_episode_of_npc(struct call *call, uint64_t *id)
{
    struct entity *npc = world_find(call->world, call_text(call, ARG_npc));
    struct episode episode;
    if (!read_episode(call, npc ? world_visit(call->world, npc) : NULL, &episode))
        return false;
    *id = episode.id;
    return true;
}

bool read_check_deed(struct call *call, uint64_t id, enum arg_name name, const char *advice)
{
    return !id || !speech_find(speech_of(world_find(call->world, call_text(call, ARG_npc))), id) ||
           rpc_fail(call->error, RPC_BAD_REQUEST, arg_names[name],
                    "`episode` is a line, and not a deed; %s", advice);
}

bool read_episode_or_subject(struct call *call, bool needs_attr)
{
    const bool *given = call->args->given;
    const char *method = call->envelope.method->name;
    if (given[ARG_episode]) {
        enum arg_name extra = given[ARG_subject] ? ARG_subject : ARG_attr;
        return !given[extra] ||
               rpc_fail(call->error, RPC_BAD_REQUEST, arg_names[extra],
                        "`%s` takes `episode` or `%s`, but not both", method, arg_names[extra]);
    }
    if (!given[ARG_subject])
        return rpc_fail(call->error, RPC_BAD_REQUEST, "subject",
                        "`%s` needs `episode`, or `subject`%s", method,
                        needs_attr ? " and `attr`" : "");
    return given[ARG_attr] || !needs_attr ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "attr", "`%s` needs `attr` with `subject`",
                    method);
}

enum outcome read_group(struct call *call, const struct entity **roster)
{
    struct terms *terms = &call->world->terms;
    term_id name = call_term(call, ARG_group, TERM_LABEL);
    *roster = NULL;
    if (!name)
        return OUTCOME_ANSWERED;
    if (!residency_has_mind(call, terms_text(terms, group_roster_id(terms, name))))
        return OUTCOME_WAIT;
    *roster = membership_find_roster(call->world, name);
    if (*roster)
        return OUTCOME_ANSWERED;
    rpc_fail(call->error, RPC_NOT_FOUND, "group",
             "nobody has ever been in a group \"%.*s\"; names are case-sensitive, and `entity` "
             "takes `groups`",
             TEXT_QUOTE(call_text(call, ARG_group)));
    return OUTCOME_REFUSED;
}
