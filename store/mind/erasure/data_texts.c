#include "store/mind/erasure/data_texts.h"

#include <inttypes.h>
#include <msgpack.h>

static bool object_has_text(const msgpack_object *object, text_test *test, void *context)
{
    const msgpack_object_union *value = &object->via;
    char digits[24] = "";
    struct text text = {0};
    bool found = false;
    switch (object->type) {
    case MSGPACK_OBJECT_ARRAY:
        for (uint32_t i = 0; i < value->array.size && !found; i++)
            found = object_has_text(&value->array.ptr[i], test, context);
        return found;
    case MSGPACK_OBJECT_MAP:
        for (uint32_t i = 0; i < value->map.size && !found; i++)
            found = object_has_text(&value->map.ptr[i].key, test, context) ||
                    object_has_text(&value->map.ptr[i].val, test, context);
        return found;
    case MSGPACK_OBJECT_STR:
        text = (struct text){value->str.ptr, value->str.size};
        break;
    case MSGPACK_OBJECT_BIN:
        text = (struct text){value->bin.ptr, value->bin.size};
        break;
    case MSGPACK_OBJECT_EXT:
        text = (struct text){value->ext.ptr, value->ext.size};
        break;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        snprintf(digits, sizeof digits, "%" PRIu64, value->u64);
        text = text_of(digits);
        break;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        snprintf(digits, sizeof digits, "%" PRId64, value->i64);
        text = text_of(digits);
        break;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: // as Lua and JavaScript may send a whole number
        snprintf(digits, sizeof digits, "%.17g", value->f64);
        text = text_of(strchr(digits, '.') ? "" : digits);
        break;
    default:
        return false;
    }
    return test(text, context);
}

bool data_has_text(struct text data, text_test *test, void *context)
{
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    bool found =
        msgpack_unpack_next(&unpacked, data.data, data.size, NULL) == MSGPACK_UNPACK_SUCCESS
            ? object_has_text(&unpacked.data, test, context)
            : test(data, context);
    msgpack_unpacked_destroy(&unpacked);
    return found;
}
