// story and brief: memory in words.
#include "server/methods/answers.h"
#include "server/methods/handlers.h"
#include "server/methods/reading.h"
#include "server/service/copy_query.h"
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

static void add_episodes(struct call *call, const struct buffer *told)
{
    struct keymap ids = keymap_of(0);
    struct pack_list episodes = pack_list(pack_key(&call->result, "episodes"));
    for (size_t i = 0; i < BUFFER_COUNT(told, struct told); i++) {
        uint64_t id = BUFFER_ITEMS(told, const struct told)[i].episode;
        if (id && keymap_add(&ids, id) == episodes.count)
            pack_int(pack_item(&episodes), (int64_t)id);
    }
    keymap_close(&ids);
}

void answer_brief(struct call *call, struct voice *voice, struct brief_query query,
                  struct text about)
{
    struct topic topic;
    query.topic = find_topic(voice, about, &topic);
    struct buffer text = {0};
    size_t omitted = brief_put(voice, &query, &text);
    pack_text(pack_key(&call->result, "text"), buffer_text(&text));
    add_episodes(call, &voice->told);
    pack_int(pack_key(&call->result, "omitted"), (int64_t)omitted);
    buffer_close(&text);
}

struct telling {
    struct copy_query query;
    struct story_query story;
    size_t max_bytes;
    bool first_person;
    struct picks picks;
    struct buffer listener, about, words; // with no data if they were left out
    struct buffer landmark;               // a `when` that must wait for the disclosed copy
};

static void keep_given(struct buffer *kept, struct text given)
{
    if (!given.data)
        return;
    buffer_reserve(kept, given.size); // even if it is empty
    buffer_add(kept, given);
}

static struct text given_text(const struct buffer *kept)
{
    return (struct text){(const char *)kept->data, kept->size};
}

static enum outcome answer_in_words(struct copy_query *query, struct call *call)
{
    const struct telling *telling = (const struct telling *)query;
    const struct entity *npc = disclose(&query->copy, given_text(&telling->listener));
    struct voice voice = voice_of(call->world, npc, telling->first_person);
    struct story_query story = telling->story;
    if (telling->landmark.data &&
        !landmark_period(call->world, npc, given_text(&telling->landmark), &story.period))
        story.period = (struct period){-TICKS_FOREVER, -TICKS_FOREVER};
    if (call->envelope.method->id == METHOD_ID_story)
        answer_story(call, &voice, story, given_text(&telling->about));
    else
        answer_brief(call, &voice,
                     (struct brief_query){
                         telling->max_bytes, NULL, &telling->picks, given_text(&telling->words),
                         telling->listener.data ? terms_find(&call->world->terms, TERM_ID,
                                                             given_text(&telling->listener))
                                                : 0},
                     given_text(&telling->about));
    voice_close(&voice);
    return OUTCOME_ANSWERED;
}

static void close_telling(struct copy_query *query)
{
    struct telling *telling = (struct telling *)query;
    buffer_close(&telling->listener);
    buffer_close(&telling->about);
    buffer_close(&telling->words);
    buffer_close(&telling->landmark);
    picks_close(&telling->picks);
}

static enum outcome serve_words(struct call *call, const struct entity *npc)
{
    static const struct copy_query_type type = {sizeof(struct telling), answer_in_words,
                                                close_telling};
    struct story_query story = {
        .sentences = (size_t)args_integer(call->args, ARG_sentences, DEFAULT_SENTENCES)};
    bool first;
    struct text vector;
    bool is_by_landmark = read_is_by_landmark(call);
    if ((!is_by_landmark && !read_period(call, &story.period)) || !read_person(call, &first) ||
        !read_vector_of(call, npc, &vector))
        return OUTCOME_REFUSED;
    struct telling *telling = copy_query_new(call, &type, npc);
    if (!telling)
        return OUTCOME_WAIT;
    telling->story = story;
    telling->max_bytes = (size_t)args_integer(call->args, ARG_max_bytes, 0);
    telling->first_person = first;
    keep_given(&telling->listener, call_text(call, ARG_listener));
    keep_given(&telling->about, call_text(call, ARG_about));
    keep_given(&telling->words, call_text(call, ARG_query));
    if (call->envelope.method->id == METHOD_ID_brief)
        picks_make(&telling->picks, &telling->query.copy, call->world, npc,
                   &(struct pick_query){call_text(call, ARG_about), call_text(call, ARG_query),
                                        vector, call_term(call, ARG_listener, TERM_ID),
                                        (size_t)args_integer(call->args, ARG_recent, 0),
                                        telling->max_bytes});
    if (is_by_landmark)
        keep_given(&telling->landmark, call_text(call, ARG_when));
    return copy_query_answer(&telling->query, call);
}

enum outcome handle_story(struct call *call)
{
    return call_about(call, ARG_npc, serve_words);
}

enum outcome handle_brief(struct call *call)
{
    return call_about(call, ARG_npc, serve_words);
}
