#include "store/mind/speech/speech_codec.h"

#include "store/base/vector.h"
#include "store/english/stems.h"
#include "store/mind/parts.h"
#include "store/names/spelling.h"

#include <stdlib.h>

// Its id and time are differences from those of the line before.
static void code_parts(struct codec *codec, struct saying_parts *parts,
                       const struct saying_parts *before)
{
    parts->id =
        before->id + (uint64_t)codec_int(codec, (int64_t)(parts->id - before->id), TICKS_MAX);
    parts->t = before->t + codec_int(codec, parts->t - before->t, TICKS_FOREVER);
    union setting *setting = &parts->setting;
    setting->speaker = codec_term(codec, TERM_ID, setting->speaker);
    setting->to = codec_erasable_id(codec, setting->to);
    setting->place = codec_optional_term(codec, TERM_ID, setting->place);
    setting->audience = codec_optional_term(codec, TERM_GROUP, setting->audience);
    parts->manner = (uint8_t)codec_uint(codec, parts->manner, MANNER_ALL);
    struct text *texts[] = {&parts->stems, &parts->key, &parts->text, &parts->vector};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = codec_bytes(codec, *texts[i]);
}

static bool is_sound(const struct saying_parts *parts, const struct saying_parts *before,
                     const struct speech *speech)
{
    return parts->id > 0 && parts->t >= -TICKS_MAX && parts->t <= TICKS_FOREVER &&
           (speech->count == 0 || parts->t >= before->t) && parts->stems.size % STEM_BYTES == 0 &&
           parts->stems.size <= (size_t)STEMS_MAX * STEM_BYTES &&
           (parts->key.size == 0 || spelling_is_valid(TERM_KEY, parts->key)) &&
           text_is_utf8(parts->text) && parts->vector.size <= VECTOR_MAX_LENGTH;
}

static void code_keeping(struct codec *codec, struct kept_line *line)
{
    uint64_t importance = codec_uint(codec, fraction_shorten(line->importance), 101 + MILLION);
    line->importance = fraction_lengthen(importance) & LINE_IMPORTANCE_MASK;
    line->novelty = codec_uint(codec, line->novelty, NOVELTY_MAX) & NOVELTY_MAX;
    uint64_t flags = codec_uint(codec,
                                (uint64_t)(line->is_pinned | line->is_secret << 1 |
                                           line->is_hearsay << 2 | line->is_note << 3),
                                15);
    line->is_pinned = flags & 1;
    line->is_secret = flags >> 1 & 1;
    line->is_hearsay = flags >> 2 & 1;
    line->is_note = flags >> 3 & 1;
}

static void code_exchange(struct codec *codec, struct line_exchange *exchange)
{
    exchange->line = codec_uint(codec, exchange->line, EPISODE_MAX_ID);
    exchange->t = codec_int(codec, exchange->t, TICKS_FOREVER);
    exchange->other = codec_erasable_id(codec, exchange->other);
    exchange->hops = (uint16_t)codec_uint(codec, exchange->hops, UINT16_MAX);
    exchange->kind = (uint8_t)codec_uint(codec, exchange->kind, LINE_EXCHANGE_KINDS - 1);
}

static void code_speech(struct codec *codec, struct world *world, struct speech *speech,
                        bool with_vectors)
{
    struct saying_parts before = {0};
    uint32_t count = codec_count(codec, speech->count);
    if (codec_is_reading(codec))
        HEAP_RESERVE(&world->heap, speech->lines, speech->capacity, count);
    for (uint32_t i = 0; i < count && !codec->failed; i++) {
        struct kept_line line = codec_is_reading(codec) ? (struct kept_line){0} : speech->lines[i];
        struct saying_parts parts = line.saying ? saying_parts_of(line.saying) : before;
        parts.vector.size *= with_vectors;
        code_parts(codec, &parts, &before);
        code_keeping(codec, &line);
        if (codec_has_read(codec))
            codec_require(codec, is_sound(&parts, &before, speech));
        if (codec_has_read(codec))
            speech_add(world, speech, parts, line);
        before = parts;
    }
    count = codec_count(codec, speech->exchange_count);
    for (uint32_t i = 0; i < count && !codec->failed; i++) {
        struct line_exchange exchange =
            codec_is_reading(codec) ? (struct line_exchange){0} : speech->exchanges[i];
        code_exchange(codec, &exchange);
        codec_require(codec,
                      exchange.other && (i == 0 || speech->exchanges[i - 1].line <= exchange.line));
        if (codec_has_read(codec))
            speech_add_exchange(world, speech, exchange);
    }
}

void speech_code(struct codec *codec, struct world *world, struct entity *npc)
{
    code_speech(codec, world, speech_edit(world, npc), true);
    if (codec_has_read(codec))
        codec_require(codec, !speech_check(world, npc));
}

static int by_address(const void *a, const void *b)
{
    return ORDER(*(const struct kept_line *const *)a, *(const struct kept_line *const *)b);
}

static int by_line(const void *a, const void *b)
{
    return ORDER(((const struct line_exchange *)a)->line, ((const struct line_exchange *)b)->line);
}

void speech_put_some(struct world *world, const struct entity *npc, const struct kept_line **lines,
                     size_t count, struct buffer *out)
{
    struct speech some = {.lines = heap_zeroed(NULL, count * sizeof *some.lines),
                          .exchanges = heap_zeroed(NULL, count * sizeof *some.exchanges)};
    qsort((void *)lines, count, sizeof(const struct kept_line *), by_address);
    for (; some.count < count; some.count++) {
        const struct line_exchange *source = speech_source(speech_of(npc), lines[some.count]);
        some.lines[some.count] = *lines[some.count];
        if (source)
            some.exchanges[some.exchange_count++] = *source;
    }
    qsort(some.exchanges, some.exchange_count, sizeof *some.exchanges, by_line);
    struct dictionary dictionary = dictionary_for_row();
    struct codec codec = codec_writer(&world->terms, &dictionary, out);
    code_speech(&codec, world, &some, false);
    dictionary_finish_row(&dictionary, &world->terms, out);
    heap_free(NULL, some.lines);
    heap_free(NULL, some.exchanges);
}

void speech_load_some(struct world *world, struct entity *npc, struct text bytes)
{
    struct dictionary dictionary = {0};
    struct codec codec = codec_reader(&world->terms, &dictionary, bytes);
    speech_code(&codec, world, npc);
    dictionary_close(&dictionary, &world->terms);
    bool is_whole = codec_finish(&codec);
    assert(is_whole);
}
