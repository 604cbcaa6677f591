/*
 * Preloaded into a JVM, this counts each call that changes a file under one folder, whether Java,
 * DuckDB or SQLite makes it, and makes one of them go wrong. FaultyDisk.java steers it through a
 * file that both map.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* In the order of Mishap.java, after OFF. */
enum mishap { OFF, NONE, ERROR, FULL_DISK, LOST_REPLY, KILL, PAUSE };

enum verdict { PROCEED, REFUSE, PROCEED_AND_DENY };

static volatile struct {
  int32_t mishap, step, steps, struck;
  char folder[1024], victim[1024];
} *plan;

__attribute__((constructor)) static void map_plan(void) {
  const char *file = getenv("WEIR_FAULT_PLAN");
  int descriptor = file ? open(file, O_RDWR) : -1;
  if (descriptor >= 0) {
    plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    close(descriptor);
  }
}

/* Sets errno for a call that is to fail. A full disk still lets files be deleted. */
static enum verdict judge(const char *call, const char *path, int takes_room) {
  if (!plan || plan->mishap == OFF) return PROCEED;
  size_t length = strlen((const char *)plan->folder);
  if (strncmp(path, (const char *)plan->folder, length) != 0) return PROCEED;
  int step = __sync_add_and_fetch(&plan->steps, 1);
  int is_due = plan->mishap == FULL_DISK ? step >= plan->step && takes_room : step == plan->step;
  if (!is_due) return PROCEED;
  if (!plan->struck) snprintf((char *)plan->victim, sizeof plan->victim, "%s %s", call, path + length);
  plan->struck = 1;
  if (plan->mishap == KILL) kill(getpid(), SIGKILL);
  if (plan->mishap == PAUSE) {
    while (plan->mishap == PAUSE) usleep(1000);
    return PROCEED;
  }
  errno = plan->mishap == FULL_DISK ? ENOSPC : EIO;
  return plan->mishap == LOST_REPLY ? PROCEED_AND_DENY : REFUSE;
}

static enum verdict judge_open_file(const char *call, int descriptor) {
  if (!plan || plan->mishap == OFF) return PROCEED;
  char link[32], path[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
  return readlink(link, path, sizeof path - 1) < 0 ? PROCEED : judge(call, path, 1);
}

#define GUARDED(name, verdict_of, ...)                    \
  static __typeof__(name) *real;                          \
  if (!real) real = dlsym(RTLD_NEXT, #name);              \
  enum verdict verdict = verdict_of;                      \
  if (verdict == REFUSE) return -1;                       \
  __typeof__(real(__VA_ARGS__)) result = real(__VA_ARGS__); \
  if (verdict == PROCEED) return result;                  \
  errno = EIO;                                            \
  return -1;

#define ON_OPEN_FILE(name, ...) GUARDED(name, judge_open_file(#name, file), file, ##__VA_ARGS__)

#define CREATING(name)                                                                \
  int name(const char *path, int flags, ...) {                                        \
    va_list rest;                                                                     \
    va_start(rest, flags);                                                            \
    mode_t mode = va_arg(rest, mode_t);                                               \
    va_end(rest);                                                                     \
    int creates = (flags & O_CREAT) && access(path, F_OK) != 0;                       \
    GUARDED(name, creates ? judge("create", path, 1) : PROCEED, path, flags, mode)    \
  }

CREATING(open)
CREATING(open64)
ssize_t write(int file, const void *bytes, size_t size) { ON_OPEN_FILE(write, bytes, size) }
ssize_t pwrite(int file, const void *bytes, size_t size, off_t at) { ON_OPEN_FILE(pwrite, bytes, size, at) }
ssize_t pwrite64(int file, const void *bytes, size_t size, off64_t at) { ON_OPEN_FILE(pwrite64, bytes, size, at) }
int ftruncate(int file, off_t size) { ON_OPEN_FILE(ftruncate, size) }
int ftruncate64(int file, off64_t size) { ON_OPEN_FILE(ftruncate64, size) }
int fsync(int file) { ON_OPEN_FILE(fsync) }
int fdatasync(int file) { ON_OPEN_FILE(fdatasync) }
int mkdir(const char *path, mode_t mode) { GUARDED(mkdir, access(path, F_OK) ? judge("mkdir", path, 1) : PROCEED, path, mode) }
int rename(const char *from, const char *to) { GUARDED(rename, judge("rename", to, 1), from, to) }
int link(const char *from, const char *to) { GUARDED(link, judge("link", to, 1), from, to) }
int unlink(const char *path) { GUARDED(unlink, access(path, F_OK) ? PROCEED : judge("unlink", path, 0), path) }
