#include "store/engine/disclosure/script.h"

#include "store/codec/codec.h"
#include "store/mind/belief/being_asked.h"
#include "store/mind/belief/lies.h"
#include "store/mind/belief/questioning.h"
#include "store/mind/belief/shared_deeds.h"

static void code_lie(struct codec *codec, struct point *lie)
{
    lie->episode = codec_uint(codec, lie->episode, EPISODE_MAX_ID);
    lie->motive = (enum motive)codec_uint(codec, lie->motive, MOTIVE_COUNT - 1);
    lie->blame = codec_optional_term(codec, TERM_ID, lie->blame);
    lie->subject = codec_optional_term(codec, TERM_ID, lie->subject);
    lie->attribute.name = codec_optional_term(codec, TERM_LABEL, lie->attribute.name);
    lie->attribute.value = codec_optional_term(codec, TERM_LABEL, lie->attribute.value);
}

struct buffer script_lies(const struct script *script, struct terms *terms)
{
    struct buffer lies = {0};
    struct dictionary dictionary = {0};
    struct codec codec = codec_reader(terms, &dictionary, buffer_text(&script->lies));
    while (codec.at < codec.end) {
        struct point lie = {0};
        code_lie(&codec, &lie);
        assert(!codec.failed);
        BUFFER_PUSH(&lies, lie);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&dictionary.known, term_id); i++)
        terms_lend(terms, BUFFER_ITEMS(&dictionary.known, term_id)[i]);
    dictionary_close(&dictionary, terms);
    return lies;
}

static void retouch_copy(const struct retouch *retouch, struct world *world, struct entity *npc)
{
    const struct script *script = (const struct script *)retouch;
    term_id asker = terms_borrow(&world->terms, TERM_ID, buffer_text(&script->asker));
    if (!script->is_about_asker)
        being_asked_forget(world, npc, asker);
    struct buffer lies = script_lies(script, &world->terms);
    for (size_t i = 0; i < BUFFER_COUNT(&lies, struct point); i++) {
        const struct point *lie = BUFFER_ITEMS(&lies, const struct point) + i;
        if (lie->episode)
            shared_deeds_note(world, npc, (struct shared_deed){lie->episode, asker, lie->blame});
        else
            lies_remember(
                world, npc,
                (struct lie){asker, lie->subject, lie->attribute.name, lie->attribute.value});
    }
    buffer_close(&lies);
}

struct script script_of(struct terms *terms, term_id asker, struct buffer *lies,
                        bool is_about_asker)
{
    struct script script = {{retouch_copy}, .is_about_asker = is_about_asker};
    buffer_add(&script.asker, terms_text(terms, asker));
    struct dictionary dictionary = dictionary_for_row();
    struct codec codec = codec_writer(terms, &dictionary, &script.lies);
    for (size_t i = 0; i < BUFFER_COUNT(lies, struct point); i++)
        code_lie(&codec, BUFFER_ITEMS(lies, struct point) + i);
    dictionary_finish_row(&dictionary, terms, &script.lies);
    return script;
}

void script_close(struct script *script)
{
    buffer_close(&script->asker);
    buffer_close(&script->lies);
}
