// The results of the queries that `ask` may stand for, once their arguments have been read. Each
// fills in the call's result, so a method and `ask` give the same.
#pragma once

#include "server/service/call.h"
#include "store/language.h"
#include "store/queries.h"

void answer_recall(struct call *call, const struct entity *npc, const struct recall_query *query);
void answer_why(struct call *call, const struct entity *npc, const struct episode *episode);
void answer_when(struct call *call, const struct entity *npc, struct text about, size_t limit);
void answer_associate(struct call *call, const struct entity *npc, struct bag bag,
                      const struct cues *cues, size_t limit);
void answer_where(struct call *call, const struct entity *npc, term_id subject, term_id task,
                  const struct period *period, size_t limit);
void answer_stm(struct call *call, const struct entity *npc, size_t limit);
void answer_believes(struct call *call, const struct entity *npc, const struct belief_query *query);
void answer_opinion(struct call *call, const struct entity *npc, term_id subject, size_t limit);

// These two tell all that the voice's NPC holds. `about` has no data for no focus.
void answer_story(struct call *call, struct voice *voice, struct story_query query,
                  struct text about);
void answer_brief(struct call *call, struct voice *voice, struct brief_query query,
                  struct text about);
