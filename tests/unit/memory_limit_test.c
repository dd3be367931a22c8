// The limits of control groups, from mock /proc and /sys folders.
#include "server/daemon/memory_limit.h"
#include "store/disk/folder.h"
#include "tests/expect/expect.h"

#define MIB ((uint64_t)1 << 20)
#define CGROUPS "/sys/fs/cgroup"

static struct path root;

static void mock(const char *name, const char *text)
{
    struct path path = path_of("%s%s", root.text, name);
    struct file_path folder = file_beside(path.text, "");
    REQUIRE(file_make_folders(folder.text, &(struct fault){0}));
    write_file(path.text, text, strlen(text));
}

static void make_root(void)
{
    root = scratch_folder();
}

TestSuite(memory_limit, .init = make_root);

Test(memory_limit, a_container_sees_its_own_group_as_the_top)
{
    cr_assert_eq(memory_limit_of_cgroups(root.text), UINT64_MAX);
    mock("/proc/self/cgroup", "0::/\n");
    mock(CGROUPS "/memory.max", "max\n");
    cr_assert_eq(memory_limit_of_cgroups(root.text), UINT64_MAX);
    mock(CGROUPS "/memory.max", "536870912\n");
    cr_assert_eq(memory_limit_of_cgroups(root.text), 512 * MIB);
    mock("/proc/self/cgroup", "0::/system.slice/docker-1234.scope\n");
    cr_assert_eq(memory_limit_of_cgroups(root.text), 512 * MIB);
}

Test(memory_limit, the_least_limit_on_the_way_up_counts)
{
    mock("/proc/self/cgroup", "0::/games.slice/shard:1.slice/hearsay.service\n");
    mock(CGROUPS "/games.slice/other.service/memory.max", "1048576\n");
    mock(CGROUPS "/games.slice/shard:1.slice/memory.max", "max\n");
    mock(CGROUPS "/games.slice/shard:1.slice/hearsay.service/memory.max", "8589934592\n");
    cr_assert_eq(memory_limit_of_cgroups(root.text), 8192 * MIB);
    mock(CGROUPS "/games.slice/memory.max", "1073741824\n");
    cr_assert_eq(memory_limit_of_cgroups(root.text), 1024 * MIB);
    mock(CGROUPS "/games.slice/shard:1.slice/memory.high", "268435456\n");
    cr_assert_eq(memory_limit_of_cgroups(root.text), 256 * MIB);
}

Test(memory_limit, version_1_beside_version_2)
{
    mock("/proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/hearsay.service\n0::/\n");
    mock(CGROUPS "/memory/memory.limit_in_bytes", "9223372036854771712\n");
    mock(CGROUPS "/memory/other/memory.limit_in_bytes", "1048576\n");
    mock(CGROUPS "/memory/hearsay.service/memory.limit_in_bytes", "536870912\n");
    cr_assert_eq(memory_limit_of_cgroups(root.text), 512 * MIB);
}
