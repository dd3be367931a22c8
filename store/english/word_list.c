#include "store/english/word_list.h"

#include "store/base/heap.h"
#include "store/base/keymap.h"

#include <stdatomic.h>
#include <string.h>
#include <xxhash.h>

static const struct keymap *hashes_of(struct word_list *list)
{
    struct keymap *known = atomic_load(&list->hashes);
    if (known)
        return known;
    struct keymap *made = heap_zeroed(NULL, sizeof *made);
    *made = keymap_of(0);
    for (const char *at = list->words; *at; at += strspn(at, " ")) {
        size_t size = strcspn(at, " ");
        keymap_add(made, XXH3_64bits(at, size));
        at += size;
    }
    if (atomic_compare_exchange_strong(&list->hashes, &known, made))
        return made;
    keymap_close(made); // another thread was first
    heap_free(NULL, made);
    return known;
}

bool word_list_has(struct word_list *list, const char *word)
{
    return keymap_find(hashes_of(list), XXH3_64bits(word, strlen(word))) != KEYMAP_ABSENT;
}
