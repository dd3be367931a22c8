// A roster's steps as a part of a mind.
#include "store/codec/fields.h"
#include "store/mind/episodic/history_merger.h"
#include "store/mind/group/announcement.h"
#include "store/mind/group/group.h"
#include "store/mind/parts.h"

bool group_is_present(const struct entity *npc)
{
    return npc->mind->group != NULL;
}

void group_code(struct codec *codec, struct world *world, struct entity *npc)
{
    if (!npc->mind->group)
        npc->mind->group = heap_zeroed(&world->heap, sizeof *npc->mind->group);
    struct group *group = npc->mind->group;
    codec_held_term(codec, TERM_LABEL, &group->name);
    group->dice_count = codec_uint(codec, group->dice_count, UINT64_MAX);
    uint32_t count = codec_count(codec, group->members.count);
    for (uint32_t i = 0; i < count && !codec->failed; i++)
        code_map_key(codec, &group->members, sizeof(struct map_key), i);
    count = codec_count(codec, group->notice_count);
    for (uint32_t i = 0; i < count; i++) {
        struct notice notice = codec_is_reading(codec) ? (struct notice){0} : group->notices[i];
        notice.until = codec_int(codec, notice.until, TICKS_MAX);
        notice.topic = codec_uint(codec, notice.topic, UINT64_MAX);
        notice.announcement = codec_bytes(codec, notice.announcement);
        codec_require(codec, notice.announcement.size > 0);
        if (codec_has_read(codec))
            group_append_notice(&world->heap, group, notice);
    }
}

size_t group_bytes(const struct entity *npc)
{
    const struct group *group = npc->mind->group;
    size_t total = heap_cost(group) + heap_cost(group->members.records) + heap_cost(group->notices);
    for (uint32_t i = 0; i < group->notice_count; i++)
        total += heap_cost(group->notices[i].announcement.data);
    return total;
}

bool group_night(const struct night_pass *night)
{
    struct group *group = night->npc->mind->group;
    int64_t midnight = calendar_days_to_ticks(&night->rules->calendar, night->morning);
    for (uint32_t i = group->notice_count; i-- > 0;) {
        if (group->notices[i].until <= midnight) {
            group_take_down(&night->world->heap, group, i);
            night->npc->changed = true;
        }
    }
    return false;
}

static bool gives_them_away(const struct scrub *scrub, term_id name)
{
    const struct terms *terms = &scrub->world->terms;
    enum term_kind kind = terms_get(terms, name)->kind;
    if (kind == TERM_ID)
        return name == scrub->id;
    if (kind == TERM_GROUP)
        return term_list_has(group_members(terms, name), scrub->id);
    struct screen afresh = {scrub->screen->erased, terms}; // the mind holds no such term
    return screen_finds(&afresh, name, USED_AS_NAME) || screen_finds(&afresh, name, USED_AS_TEXT);
}

static bool names_them(const struct scrub *scrub, const struct notice *notice)
{
    struct announcement all;
    bool does = !announcement_open(scrub->world, notice->announcement, &all);
    const struct buffer *names = &all.dictionary.known;
    for (size_t i = 0; !does && i < BUFFER_COUNT(names, term_id); i++)
        does = gives_them_away(scrub, BUFFER_ITEMS(names, const term_id)[i]);
    announcement_close(scrub->world, &all);
    return does;
}

// A group that is named after them goes, as its name does from each member's profile.
void group_erase(const struct scrub *scrub)
{
    struct world *world = scrub->world;
    struct group *group = scrub->npc->mind->group;
    if (scrub_drops_name(group->name, scrub->screen)) {
        group_release(world, scrub->npc);
        group_free(&world->heap, scrub->npc);
        scrub->npc->mind->group = NULL;
        return;
    }
    group_remove(&world->terms, group, scrub->id);
    for (uint32_t i = group->notice_count; i-- > 0;) {
        if (names_them(scrub, &group->notices[i]))
            group_take_down(&world->heap, group, i);
    }
}

// A roster stays in its world.
void group_rename(const struct renaming *renaming)
{
    (void)renaming;
}

void group_move(const struct shift *shift)
{
    (void)shift;
}

static void merge_words(const struct merger *merger, struct evidence *words)
{
    words->place = merged_id(merger, words->place);
    words->origin.npc = merged_id(merger, words->origin.npc);
}

// The write itself has changed the members.
void group_merge(const struct merger *merger)
{
    struct world *world = merger->world;
    const struct group *group = merger->npc->mind->group;
    for (uint32_t i = 0; i < group->notice_count; i++) {
        struct text *bytes = &group->notices[i].announcement;
        struct announcement all;
        struct buffer merged = {0};
        if (announcement_open(world, *bytes, &all)) {
            all.speaker = merged_id(merger, all.speaker);
            all.subject = merged_id(merger, all.subject);
            for (uint32_t j = 0; j < all.tale_count; j++) {
                episode_merge(merger, &all.tales[j].record);
                merge_words(merger, &all.tales[j].words);
            }
            for (uint32_t j = 0; j < all.remark_count; j++)
                merge_words(merger, &all.remarks[j].words);
            announcement_put(world, &all, &merged);
            heap_free(&world->heap, (void *)bytes->data);
            *bytes = text_copy(&world->heap, buffer_text(&merged));
        }
        announcement_close(world, &all);
        buffer_close(&merged);
    }
}

// No character has one.
void group_absorb(const struct merger *merger, struct entity *other)
{
    (void)merger, (void)other;
}

void group_release(struct world *world, struct entity *npc)
{
    const struct group *group = npc->mind->group;
    terms_release(&world->terms, group->name);
    for (uint32_t i = 0; i < group->members.count; i++)
        terms_release(&world->terms, group_member_at(group, i));
}

void group_free(struct heap *heap, struct entity *npc)
{
    struct group *group = npc->mind->group;
    while (group->notice_count > 0)
        group_take_down(heap, group, group->notice_count - 1);
    heap_free(heap, group->notices);
    heap_free(heap, group->members.records);
    heap_free(heap, group);
}

const char *group_check(const struct world *world, const struct entity *npc)
{
    const struct group *group = npc->mind->group;
    const struct map_key *members = group->members.records;
    for (uint32_t i = 1; i < group->members.count; i++)
        CHECK(map_key_compare(&world->terms, members[i - 1], members[i]) < 0);
    return NULL;
}
