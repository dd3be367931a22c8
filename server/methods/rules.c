#include "server/methods/rules.h"

#include "proto/json.h"
#include "proto/nearest.h"
#include "server/methods/handlers.h"
#include "server/service/call.h"
#include "server/service/rollout.h"
#include "store/rules.h"

// A misspelt group is matched against the start of each rule's name.
void rules_suggest(struct fault *fault)
{
    if (fault->kind != FAULT_UNKNOWN_RULE)
        return;
    struct text given = text_of(fault->field);
    if (text_take_prefix(&given, "archetypes.") && strchr(given.data, '.'))
        given = text_of(strchr(given.data, '.') + 1);
    struct nearest search = nearest_to(given);
    char groups[rule_count][sizeof fault->field];
    for (size_t i = 0; i < rule_count; i++) {
        const char *name = rule_table[i].name;
        snprintf(groups[i], sizeof groups[i], "%.*s", (int)strcspn(name, "."), name);
        nearest_offer(&search, strchr(given.data, '.') ? name : groups[i]);
    }
    size_t size = strlen(fault->message);
    snprintf(fault->message + size, sizeof fault->message - size,
             search.best ? "; did you mean `%s`?" : "; `%s` without `rules` lists them all",
             search.best ? search.best : "configure");
}

static enum outcome change_rules(struct call *call)
{
    json_t *changes = json_from_packed(args_text(call->args, ARG_rules));
    struct fault fault;
    struct rules *rules = rules_with(call->world->rules, changes, &fault);
    json_decref(changes);
    if (!rules) {
        rules_suggest(&fault);
        return call_refuse_for(call, &fault);
    }
    enum outcome outcome = call_submit(call, &(struct write){.kind = WRITE_RULES, .rules = rules});
    rules_release(rules);
    if (outcome == OUTCOME_ANSWERED && call->stored->file_state == FILE_UNFIT)
        rollout_give(call->service, call->stored);
    return outcome;
}

enum outcome handle_configure(struct call *call)
{
    enum outcome outcome = call->args->given[ARG_rules] ? change_rules(call) : OUTCOME_ANSWERED;
    if (outcome != OUTCOME_ANSWERED)
        return outcome;
    json_t *full = rules_in_full(call->world->rules);
    pack_json(pack_key(&call->result, "rules"), full);
    json_decref(full);
    return outcome;
}
