#include "client/cli/import/source.h"

#include "client/cli/cli.h"
#include "client/cli/spelling.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utf8proc.h>

#define FAIL(source, ...) rpc_fail(&(source)->error, RPC_BAD_REQUEST, NULL, __VA_ARGS__)

static const struct {
    const char *magic, *advice;
} foreign_formats[] = {
    {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", "an Excel workbook; save the sheet as CSV"},
    {"\x28\xb5\x2f\xfd", "compressed with zstd; try `zstdcat FILE | hearsay import -`"},
    {"\xfd\x37zXZ", "compressed with xz; try `xzcat FILE | hearsay import -`"},
    {"BZh9", "compressed with bzip2; try `bzcat FILE | hearsay import -`"},
    {"SQLite format 3", "a database; export its table as CSV"},
};

// UTF-32LE's starts with UTF-16LE's.
static const struct {
    struct text bytes;
    const char *encoding;
} byte_order_marks[] = {
    {{BYTE_ORDER_MARK, 3}, "UTF-8"},   {{"\xff\xfe\0\0", 4}, "UTF-32LE"},
    {{"\0\0\xfe\xff", 4}, "UTF-32BE"}, {{"\xff\xfe", 2}, "UTF-16LE"},
    {{"\xfe\xff", 2}, "UTF-16BE"},
};

static bool read_raw(struct source *source)
{
    int size = gzread(source->file, source->raw + source->raw_size,
                      (unsigned)(sizeof source->raw - source->raw_size));
    int code;
    gzerror(source->file, &code);
    if (code == Z_ERRNO)
        return FAIL(source, "cannot be read: %s", strerror(errno));
    if (code != Z_OK)
        return FAIL(source, "is a gzip file that is %s",
                    code == Z_BUF_ERROR ? "cut short" : "damaged");
    source->raw_size += (size_t)size;
    source->at_end = size == 0;
    return true;
}

static const char *marked_encoding(const struct source *source)
{
    for (size_t i = 0; i < COUNT_OF(byte_order_marks); i++) {
        struct text mark = byte_order_marks[i].bytes;
        if (source->raw_size >= mark.size && memcmp(source->raw, mark.data, mark.size) == 0)
            return byte_order_marks[i].encoding;
    }
    return NULL;
}

static bool choose_decoder(struct source *source, const char *encoding)
{
    for (size_t i = 0; i < COUNT_OF(foreign_formats); i++) {
        if (text_starts((struct text){source->raw, source->raw_size}, foreign_formats[i].magic))
            return FAIL(source, "is %s", foreign_formats[i].advice);
    }
    const char *marked = marked_encoding(source);
    encoding = marked ? marked : encoding;
    source->decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)source->decoder == -1)
        return FAIL(source, "cannot be read as \"%s\"; `iconv -l` lists what --encoding takes",
                    encoding);
    source->encoding = encoding;
    return true;
}

bool source_open(struct source *source, const char *path, const char *encoding)
{
    memset(source, 0, offsetof(struct source, raw));
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    struct stat status;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        source->file_size = (uint64_t)status.st_size;
    source->file = gzdopen(descriptor, "rb");
    if (!source->file)
        return FAIL(source, "cannot be opened: %s", strerror(errno));
    gzbuffer(source->file, SOURCE_PIECE_BYTES);
    return read_raw(source) && choose_decoder(source, encoding);
}

void source_close(struct source *source)
{
    if (source->file)
        gzclose(source->file);
    if (source->encoding)
        iconv_close(source->decoder);
    free(source->composed);
}

uint64_t source_offset(const struct source *source)
{
    return (uint64_t)gzoffset(source->file);
}

static bool refuse_bytes(struct source *source, size_t line)
{
    return FAIL(source, "is not valid %s at line %zu; " SOURCE_ENCODING_ADVICE, source->encoding,
                line);
}

// Moves raw bytes to the end of the text. False once there are no more.
static bool decode_more(struct source *source)
{
    source->text_size -= source->text_offset;
    memmove(source->text, source->text + source->text_offset, source->text_size);
    source->text_offset = 0;
    if (!source->at_end && source->raw_size < sizeof source->raw && !read_raw(source))
        return false;
    char *in = source->raw;
    char *start = source->text + source->text_size;
    char *out = start;
    size_t room = sizeof source->text - source->text_size;
    // Some decoders hold a letter back in case an accent follows, until they are given no input.
    iconv(source->decoder, source->raw_size > 0 ? &in : NULL, &source->raw_size, &out, &room);
    memmove(source->raw, in, source->raw_size);
    source->text_size += (size_t)(out - start);
    bool is_stuck = out == start && in == source->raw;
    if (is_stuck && source->raw_size > 0)
        return refuse_bytes(source, source->line + !source->mid_line);
    return !is_stuck;
}

static size_t line_size(struct text text)
{
    const char *feed = memchr(text.data, '\n', text.size);
    size_t size = feed ? (size_t)(feed - text.data) : text.size;
    const char *carriage_return = memchr(text.data, '\r', size);
    return carriage_return ? (size_t)(carriage_return - text.data) : size;
}

// Where to cut a long line: before a plain letter if possible, so that no accent loses its base.
static size_t safe_cut(struct text text)
{
    size_t size = text.size - 1;
    while (size > text.size / 2 && (text.data[size] & 0x80))
        size--;
    for (int i = 0; i < 3 && (text.data[size] & 0xc0) == 0x80; i++)
        size--;
    return size;
}

static bool cut_piece(struct source *source, struct piece *piece)
{
    for (bool more = true;; more = decode_more(source)) {
        if (source->after_return && source->text_offset < source->text_size) {
            source->text_offset += source->text[source->text_offset] == '\n';
            source->after_return = false;
        }
        size_t held = source->text_size - source->text_offset;
        struct text text = {source->text + source->text_offset,
                            held < SOURCE_PIECE_BYTES ? held : SOURCE_PIECE_BYTES};
        size_t size = line_size(text);
        if (!more && (held == 0 || source->error.code != RPC_OK))
            return false;
        if (more && size == text.size && size < SOURCE_PIECE_BYTES)
            continue;
        bool has_end = size < text.size;
        *piece = (struct piece){.ends_line = size < SOURCE_PIECE_BYTES};
        piece->text = (struct text){text.data, piece->ends_line ? size : safe_cut(text)};
        source->after_return = has_end && text.data[size] == '\r';
        source->text_offset += piece->text.size + has_end;
        return true;
    }
}

// macOS stores "é" as a letter and an accent, which would be another id.
static bool compose_accents(struct source *source, struct piece *piece)
{
    utf8proc_uint8_t *composed;
    utf8proc_ssize_t size =
        utf8proc_map((const utf8proc_uint8_t *)piece->text.data, (utf8proc_ssize_t)piece->text.size,
                     &composed, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    free(source->composed);
    source->composed = (char *)composed;
    piece->text = (struct text){source->composed, (size_t)size};
    return size >= 0 || refuse_bytes(source, piece->line);
}

bool source_next(struct source *source, struct piece *piece)
{
    if (!cut_piece(source, piece))
        return false;
    piece->starts_line = !source->mid_line;
    piece->line = source->line += piece->starts_line;
    source->mid_line = !piece->ends_line;
    if (text_is_ascii(piece->text))
        return true;
    // Joined files may have one on any line.
    if (piece->starts_line && text_starts(piece->text, BYTE_ORDER_MARK))
        piece->text = text_after(piece->text, strlen(BYTE_ORDER_MARK));
    return compose_accents(source, piece);
}
