// Reads the token, and only then loads the answer and the tests, so none of their code runs first.
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int report;

[[noreturn]] static void fail(const char *cause, const char *detail) {
    fflush(stdout);
    dprintf(report, "%s\n%.1000s", cause, detail);
    _exit(1);
}

int main() {
    char token[128] = {};
    if (!fread(token, 1, sizeof token - 1, stdin)) return 1;
    const char *entry = token + strlen(token) + 1;
    report = fcntl(0, F_DUPFD_CLOEXEC, 3);
    if (!freopen("/dev/null", "r", stdin)) return 1;
    dprintf(report, "started\n");
    void *library = dlopen("/program/tests.so", RTLD_NOW);
    auto tests = (int (*)(decltype(fail) *))(library ? dlsym(library, entry) : nullptr);
    if (!tests) fail("error", dlerror());
    if (tests(fail)) fail("failed", "The tests' main returned a failure.");
    fflush(stdout);
    dprintf(report, "%s\n", token);
    _exit(0);
}
