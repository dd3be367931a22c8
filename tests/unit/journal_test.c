// Journals that no daemon would write.
#include "store/engine/journal.h"
#include "store/engine/sweep.h"
#include "store/engine/write.h"
#include "store/names/spelling.h"
#include "tests/unit/fixture.h"

// Of a deed whose ids are all sound, but for the one at `blank`.
static bool deed_replays(size_t blank)
{
    struct rules *rules = rules_default();
    struct world *writer = world_new(rules, 1);
    struct world *reader = world_new(rules, 1);
    term_id object;
    term_id witness;
    term_id companion;
    struct write write = {WRITE_DO, .deed = {.objects = &object, .object_count = 1}};
    struct deed *deed = &write.deed;
    deed->witnesses = &witness;
    deed->witness_count = 1;
    deed->details.task = terms_borrow(&writer->terms, TERM_TASK, (struct text){"\3\0rob", 5});
    term_id *fields[] = {&deed->actor,          &deed->seen_as, &object,   &deed->details.place,
                         &deed->details.target, &witness,       &companion};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = terms_borrow(&writer->terms, TERM_ID,
                                  i == blank ? SOMEONE : (struct text){&"abcdefg"[i], 1});
    struct buffer group = {0};
    spelling_add(&group, terms_text(&writer->terms, companion));
    deed->details.companions = terms_borrow(&writer->terms, TERM_GROUP, buffer_text(&group));
    buffer_close(&group);
    journal_record(writer, &write);
    bool replays = replay_batch(reader, buffer_text(&writer->journal.pending));
    world_free(writer);
    world_free(reader);
    rules_release(rules);
    return replays;
}

Test(journal, a_record_that_names_someone_erased_is_damage)
{
    cr_assert(deed_replays(SIZE_MAX));
    for (size_t blank = 0; blank < 7; blank++)
        cr_expect(!deed_replays(blank), "field %zu", blank);
}
