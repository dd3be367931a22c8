#include "store/engine/write_codec.h"

#include "store/codec/fields.h"
#include "store/names/spelling.h"

#define DEED_FLAGS (EPISODE_PINNED | EPISODE_SECRET | EPISODE_RATED | EPISODE_FATAL)

// An erasure leaves SOMEONE in these fields of a remembered episode, but never of a new deed.
static bool names_someone(const struct terms *terms, const struct episode *details)
{
    struct term_list companions = group_members(terms, details->companions);
    for (uint32_t i = 0; i < companions.count; i++) {
        if (terms_is_someone(terms, companions.ids[i]))
            return true;
    }
    return terms_is_someone(terms, details->target);
}

#define LARGE_ROW_BYTES ((size_t)1 << 20)

static void code_deed(struct codec *codec, struct write *write)
{
    struct deed *deed = &write->deed;
    deed->actor = codec_term(codec, TERM_ID, deed->actor);
    code_details(codec, &deed->details);
    codec_require(codec, !(deed->details.flags & ~DEED_FLAGS) && !deed->details.actor &&
                             !deed->details.true_actor && !deed->details.audience);
    bool is_fatal = deed->details.flags & EPISODE_FATAL;
    codec_require(codec, (write->kind == WRITE_DO || !(is_fatal || deed->details.amends)) &&
                             (!is_fatal || deed->details.target));
    if (codec_is_reading(codec))
        codec_require(codec, !names_someone(codec->terms, &deed->details));
    deed->objects = codec_terms(codec, TERM_ID, deed->objects, &deed->object_count);
    if (write->kind == WRITE_DO)
        deed->duration =
            (int64_t)codec_uint(codec, (uint64_t)deed->duration, (uint64_t)(TICKS_MAX - write->t));
    if (codec_bool(codec, deed->witness_count > 0 || deed->seen_as)) {
        deed->witnesses = codec_terms(codec, TERM_ID, deed->witnesses, &deed->witness_count);
        deed->seen_as = codec_optional_term(codec, TERM_ID, deed->seen_as);
    }
}

static void code_change(struct codec *codec, struct profile_change *change)
{
    change->id = codec_term(codec, TERM_ID, change->id);
    code_profile(codec, &change->profile);
    change->unset = codec_terms(codec, TERM_LABEL, change->unset, &change->unset_count);
}

static void code_new_rules(struct codec *codec, const struct world *world, struct write *write)
{
    write->rules = code_rules(codec, write->rules, world->rules->file);
    if (write->rules && world->has_time)
        codec_require(codec, !rules_fixed_difference(world->rules, write->rules));
}

static void code_relation(struct codec *codec, struct relation_change *change)
{
    change->npc = codec_term(codec, TERM_ID, change->npc);
    change->other = codec_term(codec, TERM_ID, change->other);
    change->kind = codec_optional_term(codec, TERM_LABEL, change->kind);
    change->has_affinity = codec_bool(codec, change->has_affinity);
    change->affinity = (millionths)codec_int(codec, change->affinity, MILLION);
    change->has_romance = codec_bool(codec, change->has_romance);
    change->romance = (millionths)codec_uint(codec, (uint64_t)change->romance, MILLION);
}

static void code_observation(struct codec *codec, struct observation *observation)
{
    observation->npc = codec_term(codec, TERM_ID, observation->npc);
    observation->subject = codec_term(codec, TERM_ID, observation->subject);
    observation->place = codec_optional_term(codec, TERM_ID, observation->place);
    observation->sure = codec_bool(codec, observation->sure);
    observation->disguised = codec_bool(codec, observation->disguised);
    if (observation->disguised)
        observation->attributes =
            code_attributes(codec, observation->attributes, &observation->attribute_count);
}

static void code_talk(struct codec *codec, struct talk *talk, bool is_telling)
{
    talk->npc = codec_term(codec, TERM_ID, talk->npc);
    talk->other = codec_term(codec, TERM_ID, talk->other);
    codec_require(codec, talk->npc != talk->other);
    talk->place = codec_optional_term(codec, TERM_ID, talk->place);
    talk->bystanders = codec_terms(codec, TERM_ID, talk->bystanders, &talk->bystander_count);
    if (!is_telling)
        return;
    talk->episode = codec_uint(codec, talk->episode, EPISODE_MAX_ID);
    if (talk->episode) {
        talk->blame = codec_optional_term(codec, TERM_ID, talk->blame);
        return;
    }
    talk->subject = codec_term(codec, TERM_ID, talk->subject);
    talk->attr = codec_term(codec, TERM_LABEL, talk->attr);
    talk->values = code_attributes(codec, talk->values, &talk->value_count);
}

static void code_point(struct codec *codec, struct point *point)
{
    point->motive = (enum motive)codec_uint(codec, point->motive, MOTIVE_COUNT - 1);
    point->episode = codec_uint(codec, point->episode, EPISODE_MAX_ID);
    if (point->episode) {
        point->task = codec_term(codec, TERM_TASK, point->task);
        point->blame = codec_optional_term(codec, TERM_ID, point->blame);
        return;
    }
    point->subject = codec_term(codec, TERM_ID, point->subject);
    point->attribute.name = codec_term(codec, TERM_LABEL, point->attribute.name);
    point->attribute.value = codec_term(codec, TERM_LABEL, point->attribute.value);
    point->attribute.in_list = codec_bool(codec, point->attribute.in_list);
}

static void code_questioning(struct codec *codec, struct questioning *questioning)
{
    questioning->npc = codec_term(codec, TERM_ID, questioning->npc);
    questioning->other = codec_term(codec, TERM_ID, questioning->other);
    questioning->place = codec_optional_term(codec, TERM_ID, questioning->place);
    questioning->about = codec_optional_term(codec, TERM_ID, questioning->about);
    questioning->bystanders =
        codec_terms(codec, TERM_ID, questioning->bystanders, &questioning->bystander_count);
    questioning->points = codec_array(codec, questioning->points, &questioning->point_count,
                                      sizeof *questioning->points);
    codec_require(codec, questioning->npc != questioning->other &&
                             questioning->point_count <= QUESTIONING_MAX_POINTS);
    for (uint32_t i = 0; i < questioning->point_count; i++)
        code_point(codec, &questioning->points[i]);
}

static void code_implant(struct codec *codec, struct implant *implant)
{
    implant->npc = codec_term(codec, TERM_ID, implant->npc);
    implant->subject = codec_term(codec, TERM_ID, implant->subject);
    implant->attributes = code_attributes(codec, implant->attributes, &implant->attribute_count);
    const unsigned changes = FLAG_OFF + 1;
    uint64_t both =
        codec_uint(codec, implant->secrecy * changes + implant->pinning, changes * changes - 1);
    implant->pinning = (enum flag_change)(both % changes);
    implant->secrecy = (enum flag_change)(both / changes);
    implant->has_strength = codec_bool(codec, implant->has_strength);
    implant->strength = codec_double(codec, implant->strength);
    codec_require(codec, implant->strength >= 0 && implant->strength <= FACET_MAX_STRENGTH);
}

static void code_wipe(struct codec *codec, struct wipe *wipe)
{
    wipe->npc = codec_term(codec, TERM_ID, wipe->npc);
    wipe->episode = codec_uint(codec, wipe->episode, EPISODE_MAX_ID);
    if (wipe->episode)
        return;
    wipe->subject = codec_term(codec, TERM_ID, wipe->subject);
    wipe->attr = codec_optional_term(codec, TERM_LABEL, wipe->attr);
    wipe->values = code_attributes(codec, wipe->values, &wipe->value_count);
}

static void code_look(struct codec *codec, struct look *look)
{
    look->npc = codec_term(codec, TERM_ID, look->npc);
    look->place = codec_optional_term(codec, TERM_ID, look->place);
    look->sought_object = codec_optional_term(codec, TERM_ID, look->sought_object);
    look->sought_task = codec_optional_term(codec, TERM_LABEL, look->sought_task);
    look->things = codec_array(codec, look->things, &look->thing_count, sizeof *look->things);
    for (uint32_t i = 0; i < look->thing_count; i++) {
        look->things[i].id = codec_term(codec, TERM_ID, look->things[i].id);
        look->things[i].state = codec_optional_term(codec, TERM_LABEL, look->things[i].state);
    }
}

static void code_arrival_row(struct codec *codec, struct journal *journal, struct arrival *arrival)
{
    if (!arrival->row_storage || arrival->row.size < LARGE_ROW_BYTES) {
        arrival->row = codec_bytes(codec, arrival->row);
        return;
    }
    codec_count(codec, (uint32_t)arrival->row.size);
    pieces_add_buffer(&journal->earlier, &journal->pending);
    pieces_add_buffer(&journal->earlier, arrival->row_storage);
}

static void code_arrival(struct codec *codec, struct world *world, struct arrival *arrival)
{
    arrival->npc = codec_term(codec, TERM_ID, arrival->npc);
    code_arrival_row(codec, &world->journal, arrival);
    arrival->last_episode_id = codec_uint(codec, arrival->last_episode_id, FIRST_IMPORTED_ID - 1);
    code_id_ranges(codec, &arrival->imported_ids);
    codec_require(codec, arrival->last_episode_id >= world->last_episode_id &&
                             arrival->imported_ids.count >= world->imported_ids.count);
    arrival->acquaintances =
        code_acquaintances(codec, arrival->acquaintances, &arrival->acquaintance_count);
}

static void code_announcing(struct codec *codec, struct announcing *announcing)
{
    announcing->npc = codec_term(codec, TERM_ID, announcing->npc);
    announcing->group = codec_term(codec, TERM_LABEL, announcing->group);
    announcing->roster = codec_term(codec, TERM_ID, announcing->roster);
    codec_require(codec, announcing->npc != announcing->roster &&
                             terms_text(codec->terms, announcing->group).size <= NAME_MAX_BYTES);
    announcing->place = codec_optional_term(codec, TERM_ID, announcing->place);
    announcing->until = (int64_t)codec_uint(codec, (uint64_t)announcing->until, TICKS_MAX);
    announcing->episode = codec_uint(codec, announcing->episode, EPISODE_MAX_ID);
    if (announcing->episode) {
        announcing->blame = codec_optional_term(codec, TERM_ID, announcing->blame);
        return;
    }
    announcing->subject = codec_term(codec, TERM_ID, announcing->subject);
    announcing->attributes =
        code_attributes(codec, announcing->attributes, &announcing->attribute_count);
}

static void code_crowd(struct codec *codec, struct crowd *crowd)
{
    crowd->roster = codec_optional_term(codec, TERM_ID, crowd->roster);
    crowd->place = codec_optional_term(codec, TERM_ID, crowd->place);
    crowd->npcs = codec_terms(codec, TERM_ID, crowd->npcs, &crowd->npc_count);
    codec_require(codec, !crowd->roster || crowd->npc_count == 0);
}

static void code_retraction(struct codec *codec, struct retraction *retraction)
{
    retraction->episodes =
        codec_array(codec, retraction->episodes, &retraction->count, sizeof *retraction->episodes);
    for (uint32_t i = 0; i < retraction->count; i++)
        retraction->episodes[i] = codec_uint(codec, retraction->episodes[i], EPISODE_MAX_ID);
}

static void code_merging(struct codec *codec, struct write *write)
{
    write->merging.id = codec_term(codec, TERM_ID, write->merging.id);
    write->merging.into = codec_term(codec, TERM_ID, write->merging.into);
    codec_require(codec, write->merging.id != write->merging.into);
}

static void code_pinning(struct codec *codec, struct pinning *pinning)
{
    pinning->npc = codec_term(codec, TERM_ID, pinning->npc);
    pinning->episode = codec_uint(codec, pinning->episode, EPISODE_MAX_ID);
    pinning->is_pinned = codec_bool(codec, pinning->is_pinned);
}

static void code_name(struct codec *codec, struct write *write)
{
    write->name = codec_bytes(codec, write->name);
    codec_require(codec, write->name.size > 0 && spelling_is_valid(TERM_ID, write->name));
}

static void code_npc_context(struct codec *codec, struct write *write)
{
    write->context.npc = codec_term(codec, TERM_ID, write->context.npc);
    code_context(codec, &write->context);
}

static void code_social_write(struct codec *codec, struct write *write)
{
    switch (write->kind) {
    case WRITE_RELATE:
        code_relation(codec, &write->relation);
        break;
    case WRITE_OBSERVE:
        code_observation(codec, &write->observation);
        break;
    case WRITE_TELL:
    case WRITE_CONVERSE:
        code_talk(codec, &write->talk, write->kind == WRITE_TELL);
        break;
    case WRITE_INQUIRE:
        code_questioning(codec, &write->questioning);
        break;
    case WRITE_IMPLANT:
        code_implant(codec, &write->implant);
        break;
    case WRITE_FORGET:
        code_wipe(codec, &write->wipe);
        break;
    case WRITE_ANNOUNCE:
        code_announcing(codec, &write->announcing);
        break;
    case WRITE_MINGLE:
        code_crowd(codec, &write->crowd);
        break;
    case WRITE_RETRACT:
        code_retraction(codec, &write->retraction);
        break;
    case WRITE_SAY:
        code_speaking(codec, &write->speaking);
        break;
    case WRITE_PIN:
        code_pinning(codec, &write->pinning);
        break;
    default:
        assert(false);
    }
}

void code_write_body(struct codec *codec, struct world *world, struct write *write)
{
    switch (write->kind) {
    case WRITE_DO:
    case WRITE_BEGIN:
        code_deed(codec, write);
        break;
    case WRITE_STOP:
    case WRITE_RETIRE:
        write->actor = codec_term(codec, TERM_ID, write->actor);
        break;
    case WRITE_ENTITY:
        code_change(codec, &write->change);
        break;
    case WRITE_RULES:
    case WRITE_FILE_RULES:
        code_new_rules(codec, world, write);
        break;
    case WRITE_RELATE:
    case WRITE_OBSERVE:
    case WRITE_TELL:
    case WRITE_CONVERSE:
    case WRITE_INQUIRE:
    case WRITE_IMPLANT:
    case WRITE_FORGET:
    case WRITE_ANNOUNCE:
    case WRITE_MINGLE:
    case WRITE_RETRACT:
    case WRITE_SAY:
    case WRITE_PIN:
        code_social_write(codec, write);
        break;
    case WRITE_CONTEXT:
        code_npc_context(codec, write);
        break;
    case WRITE_SEE:
        code_look(codec, &write->look);
        break;
    case WRITE_IMPORT:
        code_arrival(codec, world, &write->arrival);
        break;
    case WRITE_MERGE:
        code_merging(codec, write);
        break;
    case WRITE_ERASE:
    case WRITE_SAVE:
    case WRITE_UNSAVE:
    case WRITE_LOAD:
        code_name(codec, write);
        break;
    case WRITE_DROP:
    case WRITE_SCRUB:
    case WRITE_NOTHING:
    case WRITE_ADVANCE:
    case WRITE_KIND_COUNT:
        break;
    }
}
