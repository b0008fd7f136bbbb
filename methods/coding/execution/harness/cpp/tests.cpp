// What surrounds the tests, after the answer. Its names are random, so the answer has none of them.
static_assert(true, "Nothing of the answer's is left open.");
static void (*UNIQUE_fail)(const char *cause, const char *detail);
#undef NDEBUG
#include <assert.h>
// The answer could define glibc's own function, and return from it.
#define __assert_fail(condition, ...) (UNIQUE_fail("failed", condition), __builtin_trap())
// tests
extern "C" int UNIQUE(decltype(UNIQUE_fail) fail) {
    UNIQUE_fail = fail;
    char name[] = "tests", *arguments[] = {name, nullptr};
    try {
        return ((int (*)(int, char **))main)(1, arguments);
    } catch (const std::bad_alloc &error) {
        fail("memory", error.what());
    } catch (const std::exception &error) {
        fail("error", error.what());
    } catch (...) {
        fail("error", "It threw what cannot be shown.");
    }
    return 1;
}
