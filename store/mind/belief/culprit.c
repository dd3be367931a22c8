#include "store/mind/belief/culprit.h"

// A telling may arrive after midnight with a time from before it, and must still count only once.
#define DAYS_OF_PIECES_KEPT 1

// With numbers for its names.
struct brief_culprit {
    float strength;
    int64_t day;
    struct evidence first;
};

static bool unpack_brief(const struct rumour *rumour, struct brief_culprit *brief)
{
    struct byte_reader whole = {rumour->culprit, rumour->culprit + rumour->culprit_size};
    struct byte_reader reader = reader_record(&whole);
    brief->strength = reader_float(&reader, FACET_MAX_STRENGTH);
    brief->day = reader_sum(&reader, 0, TICKS_MAX);
    evidence_unpack(&reader, &brief->first, 0);
    return !reader.failed && reader.at == reader.end;
}

static size_t write_brief(struct name_table *ids, struct terms *terms, const struct facet *culprit,
                          uint8_t *packed)
{
    uint8_t *at = float_put(packed + 1, culprit->candidates[0].strength);
    at = varint_put(at, zigzag(culprit->day));
    struct evidence first = evidence_numbered(culprit->pieces[0], ids, terms);
    first.t = first.origin.t = 0;
    return record_finish(packed, evidence_pack(at, &first, 0));
}

static int64_t learnt_at(const struct episode *episode)
{
    return min_i64(episode->via == VIA_HEARD ? episode->heard_at : episode->start, TICKS_MAX);
}

static int64_t done_at(const struct episode *episode)
{
    return min_i64(episode->start, TICKS_MAX);
}

void culprit_read(const struct name_table *ids, const struct rumour *rumour,
                  const struct episode *episode, struct facet *culprit)
{
    if (rumour->culprit_form == CULPRIT_WHOLE) {
        packed_facet_read(culprit_names(ids), rumour->culprit, culprit);
        return;
    }
    struct brief_culprit brief;
    unpack_brief(rumour, &brief);
    facet_init(culprit, 0, 0, brief.day);
    culprit->candidate_count = culprit->piece_count = 1;
    culprit->candidates[0] =
        (struct candidate_value){episode ? episode->actor : 0, brief.strength, brief.strength};
    evidence_look_up(&brief.first, ids);
    brief.first.t = episode ? learnt_at(episode) : 0;
    brief.first.origin.t = episode ? done_at(episode) : 0;
    culprit->pieces[0] = brief.first;
}

void culprit_release(struct name_table *ids, struct terms *terms, const struct rumour *rumour)
{
    if (rumour->culprit_form == CULPRIT_WHOLE) {
        packed_facet_release(culprit_names(ids), terms, rumour->culprit);
    } else if (rumour->culprit_form == CULPRIT_BRIEF) {
        struct brief_culprit brief;
        unpack_brief(rumour, &brief);
        evidence_unuse(&brief.first, ids, terms);
    }
}

// False if the size is 0.
static bool point_at(struct rumour *rumour, const uint8_t *culprit, size_t size)
{
    if (size > 0) {
        rumour->culprit = culprit;
        rumour->culprit_size = (uint32_t)size;
    }
    return size > 0;
}

void culprit_write(struct name_table *ids, struct terms *terms, struct rumour *rumour,
                   enum culprit_form form, const struct facet *culprit,
                   uint8_t room[PACKED_FACET_MAX])
{
    size_t size = form == CULPRIT_BRIEF
                      ? write_brief(ids, terms, culprit, room)
                      : packed_facet_write(culprit_names(ids), terms, culprit, room);
    culprit_release(ids, terms, rumour);
    rumour->culprit_form = (uint8_t)form;
    point_at(rumour, room, size);
}

bool culprit_confirm(struct name_table *ids, struct world *world, const struct rules *rules,
                     struct rumour *rumour, term_id value, const struct evidence *piece,
                     uint8_t room[PACKED_FACET_MAX])
{
    return rumour->culprit_form == CULPRIT_WHOLE &&
           packed_facet_head(rumour->culprit, ids).believed.value == value &&
           point_at(rumour, room,
                    packed_facet_confirm(culprit_names(ids), world, rules, rumour->culprit, piece,
                                         room));
}

static bool make_brief(struct name_table *ids, const struct night_pass *night,
                       struct rumour *rumour, int64_t least_t, uint8_t *room)
{
    struct facet_head head = packed_facet_head(rumour->culprit, ids);
    if (head.piece_count > 1 || (head.flags & FACET_PINNED))
        return false;
    struct facet culprit;
    culprit_read(ids, rumour, NULL, &culprit);
    struct evidence *first = culprit.pieces;
    struct episode episode;
    if (first->t >= least_t ||
        !history_find(&night->npc->mind->history, rumour->episode, &episode) ||
        facet_value(&culprit) != episode.actor || first->t != learnt_at(&episode) ||
        first->origin.t != done_at(&episode))
        return false;
    if (evidence_is_hearsay(first->type)) { // its own strength served only to measure a repeat
        first->strength = 0;
        first->aged = false;
    }
    uint8_t brief[PACKED_FACET_MAX]; // the whole one may lie in `room`
    culprit_write(ids, &night->world->terms, rumour, CULPRIT_BRIEF, &culprit, brief);
    return point_at(rumour, memcpy(room, brief, rumour->culprit_size), rumour->culprit_size);
}

bool culprit_shorten(struct name_table *ids, const struct night_pass *night, struct rumour *rumour,
                     uint8_t room[PACKED_FACET_MAX])
{
    int64_t least_t =
        calendar_days_to_ticks(&night->rules->calendar, night->morning - DAYS_OF_PIECES_KEPT);
    bool trimmed = packed_facet_head(rumour->culprit, ids).piece_count > 1 &&
                   point_at(rumour, room,
                            packed_facet_trim(culprit_names(ids), &night->world->terms,
                                              rumour->culprit, night->rules, least_t, room));
    return make_brief(ids, night, rumour, least_t, room) || trimmed;
}

__attribute__((flatten)) bool culprit_adopt(struct name_table *ids, name_number someone,
                                            const struct rumour *rumour)
{
    if (rumour->culprit_form == CULPRIT_IMPLIED)
        return true;
    if (rumour->culprit_form == CULPRIT_WHOLE) {
        struct byte_reader reader = {rumour->culprit, rumour->culprit + rumour->culprit_size};
        packed_facet_adopt(culprit_names(ids), someone, &reader);
        return !reader.failed;
    }
    struct brief_culprit brief;
    return unpack_brief(rumour, &brief) && brief.first.candidate == 0 &&
           evidence_adopt(&brief.first, ids, someone);
}
