// A connection that reads single rows while commits go on. It blocks on the disk, and touches no
// world. One thread at a time may use it, besides the one that suspends it.
#pragma once

#include "store/disk/database.h"
#include "store/disk/fetch.h"

struct reader;

// Borrows the database.
struct reader *reader_new(const struct database *database);
void reader_free(struct reader *reader);

// Closes its connection and keeps it from opening one, so that the file can be replaced.
void reader_suspend(struct reader *reader);
void reader_resume(struct reader *reader);

struct row_request {
    term_id id;
    struct text spelt;
    bool is_whole;
    bool was_read, has_failed;
    bool is_damaged;        // it has failed because the file is
    struct stored_row *row; // NULL if the entity has none; the caller's to free
};

void reader_get(struct reader *reader, struct view view, struct row_request *request);

// The reads between these share one transaction, which saves taking the file's locks for each. They
// do not see what is committed meanwhile.
void reader_begin_run(struct reader *reader);
void reader_end_run(struct reader *reader);

// True also if the disk will not say.
bool reader_has_name(struct reader *reader, int64_t world, uint64_t hash);

// Some rows of one world, and perhaps a page of them, for another thread to read. It owns its
// bytes.
struct reading_list {
    int64_t world, timeline;
    uint64_t seed; // of the world's terms
    struct buffer spans;

    struct row_request *rows; // if they are large, only the first few are read
    uint32_t row_count;

    uint64_t scan; // its number, or 0 for no page
    struct page_request request;
    struct row_page page;
    struct fault page_fault;
    struct buffer texts; // blocks
};

void reader_run(struct reader *reader, struct reading_list *list);
void reading_list_close(struct reading_list *list);
