// The job behind `ask`. It keeps no terms between its steps, as writes may come in between.
#pragma once

#include "server/methods/name_search.h"
#include "server/service/job.h"
#include "store/language.h"
#include "store/queries.h"

// Takes an answer in place of the call's result. The reply's terms are those of a copy.
struct hearer {
    void (*hear)(struct hearer *hearer, const struct reply *reply);
};

struct asking {
    struct job job;
    enum outcome (*stage)(struct asking *asking, struct call *call);
    struct world *disclosure;  // with `npc`: the only world that the stages then see
    const struct picks *picks; // or NULL
    struct hearer *hearer;     // or NULL
    struct text typed;         // kept in the question
    struct question question;
    struct text listener;                    // borrowed
    struct buffer npc, other, subject, attr; // once they are known
    struct name_search who, whom;
    bool sought_whom;
    struct world_search world_search;
    struct trace trace;
};

// Adds `text`, `thread` and `method` to the result, and opens its `args`.
struct pack_map ask_begin_result(struct call *call, struct text text, struct text thread,
                                 const char *method);

// The whole result. `listener` is only shown among the arguments.
void ask_render(struct call *call, const struct reply *reply, struct text listener);

enum outcome ask_refuse_name(const struct asking *asking, const struct name_search *search,
                             struct call *call);

// The stage in which `asking->npc` answers.
enum outcome ask_answer(struct asking *asking, struct call *call);

// Sets the first stage for a question that is put to no NPC, such as "who knows about the theft?".
void ask_the_world(struct asking *asking);

// Puts a question to the copy's mind, as `ask` does. The call's world must be the copy's.
enum outcome ask_copy(struct mind_copy *copy, struct call *call, struct text question,
                      struct text thread, struct text listener, struct hearer *hearer);

// Chooses the first stage, by whom the question is put to.
void ask_begin(struct asking *asking);

// Adds a line in character to the error of a question that was put to an NPC.
void ask_add_line(struct call *call);
