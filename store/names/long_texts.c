#include "store/names/long_texts.h"

void long_texts_hold(struct buffer *held, struct term *term)
{
    long_text_trailer(term)->holders++;
    void *pointer = term;
    BUFFER_PUSH(held, pointer);
}

void long_texts_release(struct buffer *held)
{
    for (size_t i = 0; i < BUFFER_COUNT(held, void *); i++)
        long_text_release(BUFFER_ITEMS(held, void *)[i]);
    buffer_close(held);
}

void long_text_release(struct term *term)
{
    if (--long_text_trailer(term)->holders == 0)
        heap_free(NULL, term);
}
