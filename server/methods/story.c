// story and brief: memory in words.
#include "server/methods/answers.h"
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "store/language.h"

#define DEFAULT_SENTENCES 3

static bool read_person(struct call *call, bool *first)
{
    struct text person = args_text(call->args, ARG_person);
    *first = !person.data || text_is(person, "first");
    return *first || text_is(person, "third") ||
           rpc_fail(call->error, RPC_BAD_REQUEST, "person",
                    "`person` must be \"first\" or \"third\", but it is \"%.*s\"",
                    TEXT_QUOTE(person));
}

// NULL if there is no focus.
static const struct topic *find_topic(const struct voice *voice, struct text about,
                                      struct topic *topic)
{
    if (!about.data)
        return NULL;
    *topic = topic_find(voice->world, voice->npc, about);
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

void answer_story(struct call *call, struct voice *voice, struct story_query query,
                  struct text about)
{
    struct topic topic;
    query.topic = find_topic(voice, about, &topic);
    struct story story = story_of(voice, &query);
    struct buffer text = {0};
    add_sentences(call, voice, &story, &text);
    if (story.lines.size == 0)
        voice_add(voice, story_blank(voice, &query), &text);
    pack_text(pack_key(&call->result, "text"), buffer_text(&text));
    buffer_close(&text);
    story_close(&story);
}

void answer_brief(struct call *call, struct voice *voice, struct text about, size_t max_bytes)
{
    struct topic topic;
    struct buffer text = {0};
    size_t omitted = brief_put(voice, find_topic(voice, about, &topic), max_bytes, &text);
    pack_text(pack_key(&call->result, "text"), buffer_text(&text));
    pack_int(pack_key(&call->result, "omitted"), (int64_t)omitted);
    buffer_close(&text);
}

static enum outcome serve_words(struct call *call, const struct entity *npc)
{
    struct story_query query = {
        .sentences = (size_t)args_integer(call->args, ARG_sentences, DEFAULT_SENTENCES)};
    bool first;
    if (!read_period(call, &query.period) || !read_person(call, &first))
        return OUTCOME_REFUSED;
    struct world *shown = disclosure_of(call->world, npc, call_text(call, ARG_listener));
    struct voice voice = voice_of(shown, world_find(shown, call_text(call, ARG_npc)), first);
    if (call->envelope.method->id == METHOD_ID_story)
        answer_story(call, &voice, query, call_text(call, ARG_about));
    else
        answer_brief(call, &voice, call_text(call, ARG_about),
                     (size_t)args_integer(call->args, ARG_max_bytes, 0));
    voice_close(&voice);
    world_free(shown);
    return OUTCOME_ANSWERED;
}

enum outcome handle_story(struct call *call)
{
    return call_about(call, ARG_npc, serve_words);
}

enum outcome handle_brief(struct call *call)
{
    return call_about(call, ARG_npc, serve_words);
}
