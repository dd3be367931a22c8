#include "store/language/render/caption.h"

#include "store/language/render/clause.h"

struct text caption_of(const struct world *world, const struct entity *npc,
                       const struct episode *episode, struct buffer *out)
{
    struct voice voice = voice_of(world, &entity_nobody, false);
    struct deed_sketch sketch = sketch_of(&voice, episode);
    sketch.actor = episode_actor(episode, npc->id);
    sketch.omits_place = true;
    sketch.is_minor = false;
    out->size = 0;
    buffer_add(out, text_of(clause_of(&voice, &sketch).form[FORM_DID]));
    voice_close(&voice);
    return buffer_text(out);
}
