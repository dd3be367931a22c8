// story and brief: memory in words.
#include "server/handlers/story.h"

#include "server/handlers/reading.h"
#include "store/mind/disclosure.h"
#include "store/words/brief.h"
#include "store/words/story.h"

#define DEFAULT_SENTENCES 3

static bool read_person(struct call *call, bool *first)
{
    struct span person = args_text(call->args, ARG_person);
    *first = !person.data || span_is(person, "first");
    return *first || span_is(person, "third") ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "person",
                    "`person` must be \"first\" or \"third\", but it is \"%.*s\"",
                    SPAN_QUOTE(person));
}

// NULL if `about` was left out.
static const struct topic *read_topic(struct call *call, const struct entity *npc,
                                      struct topic *topic)
{
    if (!call->args->given[ARG_about])
        return NULL;
    *topic = topic_find(call->world, npc, call_text(call, ARG_about));
    return topic;
}

static void add_sentences(struct call *call, struct voice *voice, const struct story *story,
                          struct buffer *text)
{
    const struct story_line *lines = BUFFER_ITEMS(&story->lines, const struct story_line);
    size_t count = BUFFER_COUNT(&story->lines, struct story_line);
    pack_array(pack_key(&call->result, "sentences"), count);
    for (size_t i = 0; i < count; i++) {
        struct pack_map map = pack_map(call->result.pack);
        pack_string(pack_key(&map, "text"), voice_add(voice, lines[i].clause, text));
        pack_array(pack_key(&map, "episodes"), lines[i].id_count);
        for (size_t j = lines[i].first_id; j < lines[i].first_id + lines[i].id_count; j++)
            pack_int(map.pack, (int64_t)BUFFER_ITEMS(&story->ids, const uint64_t)[j]);
    }
}

static enum outcome answer_story(struct call *call, const struct entity *npc)
{
    struct story_query query = {
        .sentences = (size_t)args_integer(call->args, ARG_sentences, DEFAULT_SENTENCES)};
    bool first;
    if (!read_period(call, &query.period) || !read_person(call, &first))
        return OUTCOME_REFUSED;
    struct topic topic;
    query.topic = read_topic(call, npc, &topic);
    struct voice voice = voice_of(call->world, npc, first);
    struct story story = story_of(&voice, &query);
    struct buffer text = {0};
    add_sentences(call, &voice, &story, &text);
    if (story.lines.size == 0)
        voice_add(&voice, story_blank(&voice, &query), &text);
    pack_span(pack_key(&call->result, "text"), span_from(buffer_text(&text)));
    buffer_close(&text);
    story_close(&story);
    voice_close(&voice);
    return OUTCOME_ANSWERED;
}

static enum outcome answer_brief(struct call *call, const struct entity *npc)
{
    bool first;
    if (!read_person(call, &first))
        return OUTCOME_REFUSED;
    struct topic topic;
    struct voice voice = voice_of(call->world, npc, first);
    struct buffer text = {0};
    size_t omitted = brief_put(&voice, read_topic(call, npc, &topic),
                               (size_t)args_integer(call->args, ARG_max_bytes, 0), &text);
    pack_span(pack_key(&call->result, "text"), span_from(buffer_text(&text)));
    pack_int(pack_key(&call->result, "omitted"), (int64_t)omitted);
    buffer_close(&text);
    voice_close(&voice);
    return OUTCOME_ANSWERED;
}

static enum outcome answer_in_words(struct call *call, const struct entity *npc)
{
    return (call->envelope.method->id == METHOD_ID_story ? answer_story : answer_brief)(call, npc);
}

enum outcome tell_whole_mind(struct call *call)
{
    return call_about(call, ARG_npc, answer_in_words);
}

static enum outcome tell_listener(struct call *call, const struct entity *npc)
{
    struct world *world = call->world;
    call->world = disclosure_of(world, npc, call_text(call, ARG_listener));
    enum outcome outcome = tell_whole_mind(call);
    world_free(call->world);
    call->world = world;
    return outcome;
}

enum outcome handle_story(struct call *call)
{
    return call_about(call, ARG_npc, tell_listener);
}

enum outcome handle_brief(struct call *call)
{
    return call_about(call, ARG_npc, tell_listener);
}
