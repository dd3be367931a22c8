#include "store/engine/rows.h"

#include "store/codec/fields.h"
#include "store/engine/census_codec.h"
#include "store/engine/format_1.h"
#include "store/mind/mind.h"
#include "store/world/former.h"
#include "store/world/truth.h"

typedef void row_coder(struct codec *codec, struct world *world, struct entity **entity);

static void put_counting(row_coder *code, struct world *world, struct entity *entity,
                         struct buffer *out, uint32_t *mentions)
{
    struct dictionary dictionary = dictionary_for_row();
    struct codec codec = codec_writer(&world->terms, &dictionary, out);
    codec.mentions = mentions;
    code(&codec, world, &entity);
    dictionary_finish_row(&dictionary, &world->terms, out);
}

static void put(row_coder *code, struct world *world, struct entity *entity, struct buffer *out)
{
    put_counting(code, world, entity, out, NULL);
}

static void put_apart(row_coder *code, struct world *world, struct entity *entity,
                      struct buffer *out, struct pieces *pieces)
{
    struct dictionary dictionary = dictionary_for_row();
    struct codec codec = codec_writer(&world->terms, &dictionary, out);
    code(&codec, world, &entity);
    dictionary_finish_row_apart(&dictionary, &world->terms, out, pieces);
}

static bool load_adopting(row_coder *code, struct world *world, struct entity **entity,
                          struct text bytes, void *const *long_texts)
{
    struct dictionary dictionary = {.long_texts = long_texts};
    struct codec codec = codec_reader(&world->terms, &dictionary, bytes);
    code(&codec, world, entity);
    dictionary_close(&dictionary, &world->terms);
    return codec_finish(&codec);
}

static bool load(row_coder *code, struct world *world, struct entity **entity, struct text bytes)
{
    return load_adopting(code, world, entity, bytes, NULL);
}

static void code_header(struct codec *codec, struct world *world, struct entity **unused)
{
    (void)unused;
    struct rules *rules = code_rules(codec, world->rules, NULL);
    if (codec_is_reading(codec) && rules) {
        rules_release(world->rules);
        world->rules = rules;
    }
    world->has_time = codec_bool(codec, world->has_time);
    world->clock =
        (int64_t)codec_uint(codec, (uint64_t)world->clock, world->has_time ? TICKS_MAX : 0);
    world->today = calendar_day(&world->rules->calendar, world->clock);
    if (codec_is_reading(codec))
        world->eras.first_day = world->today;
    world->last_episode_id = codec_uint(codec, world->last_episode_id, FIRST_IMPORTED_ID - 1);
}

static void code_origins(struct codec *codec, struct world *world, struct entity **unused)
{
    (void)unused;
    struct imported_id_ranges imported_ids = world->imported_ids;
    code_id_ranges(codec, &imported_ids);
    if (codec_has_read(codec))
        id_ranges_copy(&world->imported_ids, &imported_ids, &world->heap);
}

static void code_censuses(struct codec *codec, struct world *world, struct entity **unused)
{
    (void)unused;
    code_census(codec, &world->census, INT64_MIN);
    if (codec->mentions)
        code_census(codec, &world->renewal.census, INT64_MIN);
}

static void code_todays_census(struct codec *codec, struct world *world, struct entity **unused)
{
    (void)unused;
    code_census(codec, &world->census, world->today);
}

static void code_eras(struct codec *codec, struct world *world)
{
    struct eras *eras = &world->eras;
    int64_t day = eras->first_day =
        (int64_t)codec_uint(codec, (uint64_t)eras->first_day, TICKS_MAX);
    for (uint32_t i = 0, count = codec_count(codec, eras->count); i < count; i++) {
        struct era era = codec_is_reading(codec) ? (struct era){0} : eras->items[i];
        era.last_day = day +=
            1 + (int64_t)codec_uint(codec, (uint64_t)(era.last_day - day - 1), TICKS_MAX);
        era.is_leap = codec_bool(codec, era.is_leap);
        bool is_current = codec_bool(codec, era.rules == world->rules);
        era.rules = is_current
                        ? world->rules
                        : code_rules(codec, era.rules,
                                     i > 0 ? eras->items[i - 1].rules->file : world->rules->file);
        codec_require(codec, day <= world->today && era.rules &&
                                 !rules_fixed_difference(world->rules, era.rules));
        if (codec_has_read(codec))
            eras_add(eras, &world->heap, era);
        if (codec_is_reading(codec) && !is_current)
            rules_release(era.rules);
        if (codec->failed)
            return;
    }
    codec_require(codec, day == world->today);
}

static void code_broadcasts(struct codec *codec, struct world *world)
{
    struct broadcasts *all = &world->broadcasts;
    uint64_t first = codec_uint(codec, broadcasts_first(all), EPISODE_MAX_ID);
    if (codec_is_reading(codec))
        all->end = first;
    struct broadcast last = {.rules = world->rules};
    for (uint32_t i = 0, count = codec_count(codec, all->count); i < count && !codec->failed; i++) {
        struct broadcast next = codec_is_reading(codec) ? last : all->items[i];
        next.kind = (enum broadcast_kind)codec_uint(codec, next.kind, BROADCAST_KIND_COUNT - 1);
        next.clock = last.clock + (int64_t)codec_uint(codec, (uint64_t)(next.clock - last.clock),
                                                      (uint64_t)(world->clock - last.clock));
        next.bytes = codec_bytes(codec, next.bytes);
        bool has_same_rules = codec_bool(codec, next.rules == last.rules);
        if (!has_same_rules)
            next.rules = code_rules(codec, next.rules, last.rules->file);
        codec_require(codec, next.rules && next.bytes.size > 0);
        if (codec_has_read(codec))
            broadcasts_add(all, &world->heap, next);
        if (codec_is_reading(codec) && !has_same_rules)
            rules_release(next.rules);
        last = next;
    }
}

static void code_summary(struct codec *codec, struct world *world, struct entity **unused)
{
    (void)unused;
    struct totals *totals = &world->totals;
    size_t *counts[] = {&totals->entities, &totals->listed, &totals->episodes, &totals->facets,
                        &totals->sightings};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        *counts[i] = codec_uint(codec, *counts[i], SIZE_MAX);
    world->has_undated_memories = codec_bool(codec, world->has_undated_memories);
    struct text filter =
        codec_bytes(codec, (struct text){(const char *)world->has_prestige,
                                         world->has_prestige ? PRESTIGE_FILTER_BYTES : 0});
    codec_require(codec, filter.size == 0 || filter.size == PRESTIGE_FILTER_BYTES);
    if (codec_has_read(codec) && filter.size > 0)
        world->has_prestige =
            memcpy(heap_zeroed(&world->heap, filter.size), filter.data, filter.size);
    code_eras(codec, world);
    code_broadcasts(codec, world);
}

static void code_gaps(struct codec *codec, struct world *world, struct seq_set *seqs)
{
    uint32_t count = codec_count(codec, seqs->gap_count);
    if (codec_is_reading(codec)) {
        HEAP_RESERVE(&world->heap, seqs->gaps, seqs->gap_capacity, count);
        seqs->gap_count = count;
        world->senders.gap_count += count;
    }
    int64_t used = 0; // the number after the previous gap
    for (uint32_t i = 0; i < count; i++) {
        struct seq_gap gap = codec_is_reading(codec) ? (struct seq_gap){0} : seqs->gaps[i];
        int64_t first =
            used + 1 + (int64_t)codec_uint(codec, (uint64_t)(gap.first - used - 1), TICKS_MAX);
        int64_t last = first + (int64_t)codec_uint(codec, (uint64_t)(gap.last - first), TICKS_MAX);
        codec_require(codec, last < seqs->highest);
        seqs->gaps[i] = (struct seq_gap){first, last};
        used = codec->failed ? 0 : last + 1;
    }
    seqs->first_gap_is_merged = codec_bool(codec, seqs->first_gap_is_merged);
    codec_require(codec, count > 0 || !seqs->first_gap_is_merged);
}

static void code_sender_details(struct codec *codec, struct world *world, struct sender *sender)
{
    code_gaps(codec, world, &sender->seqs);
    sender->seqs.used_zero = codec_bool(codec, sender->seqs.used_zero);
    sender->out_of_order = codec_bool(codec, sender->out_of_order);
    struct opening *opening = &sender->opening;
    opening->seq = (int64_t)codec_uint(codec, (uint64_t)opening->seq, TICKS_MAX);
    opening->timeline = (int64_t)codec_uint(codec, (uint64_t)opening->timeline, TICKS_MAX);
    opening->clock = (int64_t)codec_uint(codec, (uint64_t)opening->clock, TICKS_MAX);
}

static void code_senders(struct codec *codec, struct world *world, struct entity **unused)
{
    (void)unused;
    world->exists = codec_bool(codec, world->exists);
    world->timeline = (int64_t)codec_uint(codec, (uint64_t)world->timeline, TICKS_MAX);
    struct sender *sender = TAILQ_FIRST(&world->senders.by_recency);
    for (uint32_t left = codec_count(codec, world->senders.count); left > 0; left--) {
        term_id name = codec_term(codec, TERM_CLIENT, sender ? sender->name : 0);
        if (codec->failed)
            return;
        if (codec_is_reading(codec)) {
            sender = senders_hear(&world->senders, &world->terms, name);
            sender->seqs.used_zero = true;
        }
        sender->seqs.highest = codec_int(codec, sender->seqs.highest, TICKS_MAX);
        codec_require(codec, sender->seqs.highest >= 0);
        sender = TAILQ_NEXT(sender, by_recency);
    }
    // Format 1 ends here. In it, every number up to a client's highest is used.
    if (codec_is_reading(codec) && codec->at == codec->end)
        return;
    TAILQ_FOREACH (sender, &world->senders.by_recency, by_recency)
        code_sender_details(codec, world, sender);
}

static void code_former_values(struct codec *codec, struct profile *profile)
{
    uint32_t count = (uint32_t)codec_uint(codec, profile->former_count, FORMER_MAX_VALUES);
    for (uint32_t i = 0; i < count; i++) {
        struct attribute each =
            codec_is_reading(codec) ? (struct attribute){0} : profile->former[i];
        each.name = codec_optional_term(codec, TERM_LABEL, each.name);
        each.value = codec_term(codec, TERM_LABEL, each.value);
        if (codec_has_read(codec))
            former_add(codec->terms, profile, each);
    }
}

static void code_entity_profile(struct codec *codec, struct world *world, struct entity *entity)
{
    if (!codec_bool(codec, entity->profile != NULL))
        return;
    struct profile_change whole = {0};
    code_profile(codec, codec_is_reading(codec) ? &whole.profile : entity->profile);
    if (codec_is_reading(codec) && !codec->failed)
        truth_change(world, entity, &whole);
    if (codec->format > 1 && entity->profile)
        code_former_values(codec, entity->profile);
}

// A row states its own format, as it may travel alone or within a journal. In format 1 it does
// not, and starts with a name, which is never 0.
static void code_format(struct codec *codec)
{
    codec->format = 1;
    if (codec_is_reading(codec) && codec->at < codec->end && *codec->at != 0)
        return;
    codec_uint(codec, 0, 0);
    codec->format = (unsigned)codec_uint(codec, CODEC_FORMAT, CODEC_FORMAT);
    codec_require(codec, codec->format > 1);
}

static void code_head(struct codec *codec, struct world *world, struct entity **entity)
{
    struct profile **profile = &(*entity)->profile;
    code_format(codec);
    (*entity)->listed = codec_bool(codec, (*entity)->listed);
    if (codec_bool(codec, *profile != NULL)) {
        struct profile_change whole = {0};
        code_profile(codec, codec_is_reading(codec) ? &whole.profile : *profile);
        if (codec_has_read(codec))
            *profile = profile_merge(&world->terms, NULL, &whole);
        if (*profile)
            code_former_values(codec, *profile);
    }
    code_standings(codec, &(*entity)->standings);
    code_stamps(codec, &(*entity)->stamps);
}

static void code_mind(struct codec *codec, struct world *world, struct entity **entity)
{
    code_format(codec);
    codec_name_list(codec);
    (*entity)->broadcasts_seen = codec_uint(codec, (*entity)->broadcasts_seen, UINT64_MAX);
    mind_code(codec, world, *entity);
}

static void code_entity(struct codec *codec, struct world *world, struct entity **entity)
{
    code_format(codec);
    term_id id = codec_term(codec, TERM_ID, *entity ? (*entity)->id : 0);
    codec_require(codec, *entity || !world_entity(world, id));
    if (codec->failed)
        return;
    if (!*entity)
        *entity = entity_meet(world, id);
    else if (codec_is_reading(codec)) // the row's first name is its own, wherever it comes again
        terms_replace(&world->terms, BUFFER_ITEMS(&codec->dictionary->known, term_id),
                      (*entity)->id);
    if (codec_bool(codec, (*entity)->listed) && codec_is_reading(codec))
        entity_edit(world, (*entity)->id);
    code_entity_profile(codec, world, *entity);
    mind_code(codec, world, *entity);
    if (codec->format == 1 && !codec->failed)
        format_1_mark_discretion(world, *entity);
}

void row_put_header(struct world *world, struct buffer *out)
{
    put(code_header, world, NULL, out);
}

bool row_load_header(struct world *world, struct text bytes)
{
    return load(code_header, world, NULL, bytes);
}

int64_t row_clock_in_header(struct text bytes)
{
    struct codec codec = codec_reader(NULL, NULL, bytes);
    codec_bytes(&codec, (struct text){0}); // the rules
    return codec_bool(&codec, false) ? (int64_t)codec_uint(&codec, 0, TICKS_MAX) : 0;
}

void row_put_origins(struct world *world, struct buffer *out)
{
    put(code_origins, world, NULL, out);
}

bool row_load_origins(struct world *world, struct text bytes)
{
    return load(code_origins, world, NULL, bytes);
}

void row_put_census(struct world *world, struct buffer *out)
{
    put(code_censuses, world, NULL, out);
}

void row_put_todays_census(struct world *world, struct buffer *out)
{
    put(code_todays_census, world, NULL, out);
}

bool row_load_census(struct world *world, struct text bytes)
{
    return load(code_censuses, world, NULL, bytes);
}

void row_put_summary(struct world *world, struct buffer *out)
{
    put(code_summary, world, NULL, out);
}

bool row_load_summary(struct world *world, struct text bytes)
{
    return load(code_summary, world, NULL, bytes);
}

void row_put_senders(struct world *world, struct buffer *out)
{
    put(code_senders, world, NULL, out);
}

bool row_load_senders(struct world *world, struct text bytes)
{
    return load(code_senders, world, NULL, bytes);
}

void row_put_head(struct world *world, struct entity *entity, struct buffer *out)
{
    put(code_head, world, entity, out);
}

bool row_load_head(struct world *world, struct entity *entity, struct text bytes)
{
    return load(code_head, world, &entity, bytes);
}

void row_put_mind(struct world *world, struct entity *entity, struct buffer *out)
{
    put(code_mind, world, entity, out);
}

void row_put_mind_apart(struct world *world, struct entity *entity, struct buffer *out,
                        struct pieces *pieces)
{
    put_apart(code_mind, world, entity, out, pieces);
}

bool row_load_mind(struct world *world, struct entity *entity, struct text bytes,
                   const struct buffer *long_texts)
{
    return load_adopting(code_mind, world, &entity, bytes, BUFFER_ITEMS(long_texts, void *const));
}

void row_make_long_texts(uint64_t seed, struct text mind, struct buffer *long_texts)
{
    struct heap heap = {0};
    struct terms terms;
    terms_init(&terms, &heap, seed);
    struct dictionary dictionary = {0};
    struct codec codec = codec_reader(&terms, &dictionary, mind);
    code_format(&codec);
    codec_name_list(&codec);
    if (!codec.failed)
        dictionary_hold_long_texts(&dictionary, &terms, long_texts);
    dictionary_close(&dictionary, &terms);
    while (!terms_dismantle(&terms))
        continue;
}

void row_put_entity(struct world *world, struct entity *entity, struct buffer *out)
{
    put(code_entity, world, entity, out);
}

uint64_t row_hash_entity(struct world *world, struct entity *entity)
{
    struct buffer row = {0};
    struct pieces pieces = {0};
    put_apart(code_entity, world, entity, &row, &pieces);
    pieces_add_buffer(&pieces, &row);
    uint64_t hash = pieces_hash(&pieces, 0);
    pieces_close(&pieces);
    return hash;
}

void row_outline_entity(struct world *world, struct entity *entity, struct dictionary *dictionary,
                        struct buffer *out)
{
    struct codec codec = codec_writer(&world->terms, dictionary, out);
    code_entity(&codec, world, &entity);
}

struct entity *row_load_entity(struct world *world, struct text bytes)
{
    struct entity *entity = NULL;
    if (!load(code_entity, world, &entity, bytes) || !entity)
        return NULL;
    entity->changed = false;
    return entity;
}

bool row_load_into(struct world *world, struct entity *entity, struct text bytes,
                   struct dictionary *dictionary)
{
    struct codec codec = codec_reader(&world->terms, dictionary, bytes);
    code_entity(&codec, world, &entity);
    return codec_finish(&codec);
}

bool rows_mention(struct world *world, struct entity *entity, struct text id)
{
    const struct terms *terms = &world->terms;
    term_id as_id = terms_find(terms, TERM_ID, id);
    term_id as_label = terms_find(terms, TERM_LABEL, id);
    struct keymap names = mind_terms(world, entity);
    bool does = false;
    for (uint32_t i = 0; i < names.count && !does; i++) {
        term_id name = (term_id)names.keys[i];
        does = name == as_id || name == as_label ||
               (terms_get(terms, name)->kind == TERM_GROUP &&
                term_list_has(group_members(terms, name), as_id));
    }
    keymap_close(&names);
    return does;
}

void rows_count_mentions(struct world *world, uint32_t *mentions)
{
    struct buffer row = {0};
    put_counting(code_senders, world, NULL, &row, mentions);
    put_counting(code_censuses, world, NULL, &row, mentions);
    for (uint32_t i = 0; i < world->entity_count; i++) {
        row.size = 0;
        put_counting(code_entity, world, world->entities[i].entity, &row, mentions);
    }
    buffer_close(&row);
}
