#include "store/disk/permissions.h"

#include "store/disk/folder.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define ACCESS_LIST "system.posix_acl_access"

bool permissions_create_private(const char *path, struct fault *fault)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return (file >= 0 && close(file) == 0) || file_fault("create", path, fault);
}

// Only root can give a file away, but its owner can give it any group that they are in.
static bool copy_owner_and_group(const struct stat *model, const struct stat *own, const char *path)
{
    return (own->st_uid != model->st_uid && chown(path, model->st_uid, model->st_gid) == 0) ||
           own->st_gid == model->st_gid || chown(path, (uid_t)-1, model->st_gid) == 0;
}

// With a list, the group's bits of the mode are only a limit on its entries.
static bool copy_access_list(const char *model, const char *path)
{
    char list[XATTR_SIZE_MAX];
    ssize_t size = getxattr(model, ACCESS_LIST, list, sizeof list);
    if (size > 0)
        return setxattr(path, ACCESS_LIST, list, (size_t)size, 0) == 0;
    removexattr(path, ACCESS_LIST); // any that it has inherited from its folder
    return true;
}

// It goes by paths, because closing a descriptor would release SQLite's locks on that file.
bool permissions_copy(const char *model, const char *path, const char *replaced,
                      struct fault *fault)
{
    struct stat wanted;
    struct stat own;
    struct stat old;
    if (stat(model, &wanted) != 0)
        return file_fault("read the permissions of", model, fault);
    if (stat(path, &own) != 0)
        return file_fault("read the permissions of", path, fault);
    mode_t mode = wanted.st_mode & ACCESSPERMS;
    if (replaced && stat(replaced, &old) == 0)
        mode &= old.st_mode;
    if (!copy_owner_and_group(&wanted, &own, path) || !copy_access_list(model, path))
        mode &= ~(mode_t)S_IRWXG; // they would let other people in
    // Some file systems have one mode for all files, and refuse to set any.
    return chmod(path, mode) == 0 || (own.st_mode & ACCESSPERMS & ~wanted.st_mode) == 0 ||
           file_fault("set the permissions of", path, fault);
}
