#include "proto/token_file.h"

#include <ctype.h>
#include <errno.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool token_file_read(const char *path, char token[TOKEN_MAX_BYTES + 1], struct rpc_error *error)
{
    char contents[2 * TOKEN_MAX_BYTES] = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return rpc_fail(error, RPC_BAD_REQUEST, NULL, "cannot read the token file %s: %s", path,
                        strerror(errno));
    struct text text = {contents, fread(contents, 1, sizeof contents, file)};
    fclose(file);
    if (memcmp(contents, BYTE_ORDER_MARK, 3) == 0)
        text = (struct text){text.data + 3, text.size - 3};
    while (text.size > 0 && isspace((unsigned char)text.data[0]))
        text = (struct text){text.data + 1, text.size - 1};
    while (text.size > 0 && isspace((unsigned char)text.data[text.size - 1]))
        text.size--;
    if (text.size == 0 || text.size > TOKEN_MAX_BYTES || !text_is_utf8(text) ||
        memchr(text.data, '\n', text.size) || memchr(text.data, '\0', text.size))
        return rpc_fail(error, RPC_BAD_REQUEST, NULL,
                        "the token file %s must hold one line of 1 to %d bytes of UTF-8 text", path,
                        TOKEN_MAX_BYTES);
    memset(token, 0, TOKEN_MAX_BYTES + 1);
    memcpy(token, text.data, text.size);
    return true;
}
