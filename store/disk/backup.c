#include "store/disk/backup.h"

#include "store/disk/permissions.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

// Close `*db` either way.
static bool open_existing(const char *path, sqlite3 **db, struct fault *fault)
{
    if (sqlite3_open_v2(path, db, SQLITE_OPEN_READWRITE, NULL) != SQLITE_OK)
        return sql_fault(*db, fault);
    sqlite3_busy_timeout(*db, DATABASE_BUSY_TIMEOUT_MS);
    return true;
}

bool backup_check_original(const struct database *database, struct findings *findings,
                           struct fault *fault)
{
    sqlite3 *db;
    bool sound = open_existing(database->folder.database.text, &db, fault) &&
                 audit_database(db, AUDIT_CHECKSUMS, findings, fault);
    sqlite3_close(db);
    return sound;
}

static bool run_on_file(const char *path, const char *statement, struct fault *fault)
{
    sqlite3 *db;
    bool done = open_existing(path, &db, fault) && sql_run(db, statement, fault);
    sqlite3_close(db);
    return done;
}

static bool copy(const char *original, const char *draft, struct fault *fault)
{
    char *statement = sqlite3_mprintf("VACUUM INTO %Q", draft);
    bool done =
        permissions_create_private(draft, fault) && run_on_file(original, statement, fault) &&
        run_on_file(draft, "UPDATE ledger SET lineage = random();" LITESTREAM_DROP_TABLES, fault);
    sqlite3_free(statement);
    return done;
}

static bool check_copy(const char *draft, struct findings *findings, struct fault *fault)
{
    sqlite3 *db;
    bool sound =
        open_existing(draft, &db, fault) && audit_database(db, AUDIT_DECODING, findings, fault);
    sqlite3_close(db);
    return sound;
}

static bool publish(const char *original, const char *draft, const char *path, struct fault *fault)
{
    return permissions_copy(original, draft, path, fault) && file_publish(draft, path, fault);
}

static bool write_through(const char *original, const char *draft, const char *path,
                          struct findings *findings, struct fault *fault)
{
    if (!copy(original, draft, fault)) {
        findings->file = fault->kind == FAULT_DAMAGED;
        return false;
    }
    char damaged[PATH_MAX + sizeof BACKUP_DAMAGED_ENDING];
    snprintf(damaged, sizeof damaged, "%s" BACKUP_DAMAGED_ENDING, path);
    if (check_copy(draft, findings, fault)) {
        if (!publish(original, draft, path, fault))
            return false;
        unlink(damaged);
        return true;
    }
    // It still holds all that is sound, such as the other worlds.
    if (fault->kind == FAULT_DAMAGED && !findings->file && publish(original, draft, damaged, fault))
        fault_set(fault, FAULT_DAMAGED, NULL,
                  "%s. Any older backup of that name is as it was, and the new copy is %s",
                  fault->message, damaged);
    return false;
}

bool backup_write(const struct database *database, const char *name, struct findings *findings,
                  struct fault *fault)
{
    const struct folder *folder = &database->folder;
    char file_name[NAME_MAX];
    snprintf(file_name, sizeof file_name, "backups/%s.db", name);
    struct file_path path = folder_path(folder, file_name);
    struct file_path backups = folder_path(folder, "backups");
    if (!file_follow_link(&backups, fault) || !file_make_folders(backups.text, fault) ||
        !file_follow_link(&path, fault))
        return false;
    // Several daemons may have links to one folder.
    snprintf(file_name, sizeof file_name, ".draft-%016" PRIx64, (uint64_t)database->ledger.lineage);
    struct file_path draft = file_beside(path.text, file_name);
    file_remove_database(draft.text);
    bool done = write_through(folder->database.text, draft.text, path.text, findings, fault);
    file_remove_database(draft.text);
    return done;
}
