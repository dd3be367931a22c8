#include "tests/bench/sink.h"

#include "proto/frame.h"
#include "proto/pack.h"
#include "tests/bench/server.h"

#include <sqlite3.h>
#include <sys/socket.h>
#include <unistd.h>

#define READ_BYTES 65536

// As durable as `appendfsync everysec`, and with a cache that holds the whole index.
static const char schema[] =
    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
    "PRAGMA cache_size = -262144;"
    "CREATE TABLE events (npc TEXT, t INTEGER, method TEXT, args BLOB);"
    "CREATE INDEX by_npc ON events (npc, t); BEGIN";

struct sink {
    int socket;
    int64_t events, last_seq;
    sqlite3 *db;
    sqlite3_stmt *insert;
    double committed_at;
    struct pack scratch;
};

static void execute(struct sink *sink, const char *sql)
{
    REQUIRE(sqlite3_exec(sink->db, sql, NULL, NULL, NULL) == SQLITE_OK);
    sink->committed_at = now_seconds();
}

static void bind_text(struct sink *sink, int column, const msgpack_object *text)
{
    sqlite3_bind_text(sink->insert, column, text->via.str.ptr, (int)text->via.str.size,
                      SQLITE_STATIC);
}

// The stream puts `seq`, the NPC and `t` first.
static void take_event(struct sink *sink, const msgpack_object *method, msgpack_object args)
{
    const msgpack_object_kv *pairs = args.via.map.ptr;
    sink->events++;
    sink->last_seq = pairs[0].val.via.i64;
    if (!sink->db)
        return;
    args.via.map = (msgpack_object_map){args.via.map.size - 3, args.via.map.ptr + 3};
    pack_truncate(&sink->scratch, 0);
    msgpack_pack_object(&sink->scratch.packer, args);
    struct text rest = pack_bytes(&sink->scratch);
    bind_text(sink, 1, &pairs[1].val);
    sqlite3_bind_int64(sink->insert, 2, pairs[2].val.via.i64);
    bind_text(sink, 3, method);
    sqlite3_bind_blob(sink->insert, 4, rest.data, (int)rest.size, SQLITE_STATIC);
    REQUIRE(sqlite3_step(sink->insert) == SQLITE_DONE && sqlite3_reset(sink->insert) == SQLITE_OK);
}

static int64_t count_rows(struct sink *sink)
{
    sqlite3_stmt *count;
    sqlite3_prepare_v2(sink->db, "SELECT count(*) FROM events", -1, &count, NULL);
    REQUIRE(sqlite3_step(count) == SQLITE_ROW);
    int64_t rows = sqlite3_column_int64(count, 0);
    sqlite3_finalize(count);
    return rows;
}

// Every request acts as a `sync`, and `status` also counts the events.
static void answer(struct sink *sink, int64_t id, const msgpack_object_str *method)
{
    if (sink->db)
        execute(sink, "COMMIT; BEGIN");
    struct pack *out = &sink->scratch;
    pack_truncate(out, 0);
    pack_array(out, 4);
    pack_int(out, MESSAGE_RESPONSE), pack_int(out, id), pack_nil(out);
    struct pack_map result = pack_map(out);
    pack_int(pack_key(&result, "last_seq"), sink->last_seq);
    if (text_is((struct text){method->ptr, method->size}, "status"))
        pack_int(pack_key(&result, "events"), sink->db ? count_rows(sink) : sink->events);
    REQUIRE(send_all(sink->socket, out->buffer.data, out->buffer.size));
}

static void serve(struct sink *sink)
{
    msgpack_unpacker unpacker;
    msgpack_unpacked message;
    REQUIRE(msgpack_unpacker_init(&unpacker, READ_BYTES));
    msgpack_unpacked_init(&message);
    while (msgpack_unpacker_reserve_buffer(&unpacker, READ_BYTES)) {
        ssize_t size = recv(sink->socket, msgpack_unpacker_buffer(&unpacker), READ_BYTES, 0);
        if (size <= 0)
            break;
        msgpack_unpacker_buffer_consumed(&unpacker, (size_t)size);
        while (msgpack_unpacker_next(&unpacker, &message) == MSGPACK_UNPACK_SUCCESS) {
            const msgpack_object *parts = message.data.via.array.ptr;
            if (parts[0].via.i64 == MESSAGE_NOTIFICATION)
                take_event(sink, &parts[1], parts[2].via.array.ptr[0]);
            else
                answer(sink, parts[1].via.i64, &parts[2].via.str);
        }
        if (sink->db && now_seconds() - sink->committed_at >= 1)
            execute(sink, "COMMIT; BEGIN");
    }
    msgpack_unpacked_destroy(&message);
    msgpack_unpacker_destroy(&unpacker);
}

int sink_serve(const char *database)
{
    struct sink sink = {0};
    pack_init(&sink.scratch);
    if (database) {
        REQUIRE(sqlite3_open_v2(database, &sink.db,
                                SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                                NULL) == SQLITE_OK);
        execute(&sink, schema);
        REQUIRE(sqlite3_prepare_v2(sink.db, "INSERT INTO events VALUES (?, ?, ?, ?)", -1,
                                   &sink.insert, NULL) == SQLITE_OK);
    }
    int port;
    int listener = bind_loopback(&port);
    REQUIRE(listen(listener, 1) == 0);
    fprintf(stderr, "%d " SERVER_READY "\n", port);
    sink.socket = accept(listener, NULL, NULL);
    REQUIRE(sink.socket >= 0);
    serve(&sink);
    sqlite3_finalize(sink.insert);
    sqlite3_close(sink.db);
    pack_close(&sink.scratch);
    return 0;
}
