#include "server/transport/http/inspector.h"

#include "server/transport/http/embedded.h"
#include "server/transport/http/respond.h"

// Players choose names. Trusted types make the browser refuse to parse any string as HTML.
#define CONTENT_SECURITY_POLICY                                                                    \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "                    \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "            \
    "require-trusted-types-for 'script'; trusted-types 'none'"

static const struct embedded_file *find_file(const char *path)
{
    for (size_t i = 0; i < embedded_file_count; i++) {
        if (strcmp(path, embedded_files[i].path) == 0)
            return &embedded_files[i];
    }
    return NULL;
}

bool inspector_has(const char *path)
{
    return find_file(path) != NULL;
}

void inspector_get(struct link *link, const char *path)
{
    const struct embedded_file *file = find_file(path);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(file->size, (void *)file->bytes, MHD_RESPMEM_PERSISTENT);
    if (response)
        MHD_add_response_header(response, "Content-Security-Policy", CONTENT_SECURITY_POLICY);
    respond(link, MHD_HTTP_OK, file->type, response);
}
