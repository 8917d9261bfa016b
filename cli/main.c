/* Chooses the LLVM that the program runs on. Its own is linked in, because loading libLLVM takes
 * ten times as long as the rest of the start. For --llvm=PATH it loads that library, and then a
 * second copy of the program, whose calls to LLVM bind to it.
 *
 * A build that does not link LLVM in has only the second copy, and OWN_LLVM as the default. */
#include "command.h"
#include "messages.h"
#include "paths.h"
#include "wavefold_main.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Lazily, since most of LLVM is never called. */
static bool load_llvm(const char *library)
{
    if (is_folder(library))
        return print_error("--llvm: '%s' is a folder; name the libLLVM in it", library);
    /* The loader would not look in the current folder for a plain name. */
    bool is_here = !strchr(library, '/') && access(library, F_OK) == 0;
    char *path = format_text("%s%s", is_here ? "./" : "", library);
    void *handle = dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
    free(path);
    if (!handle)
        return print_error("--llvm: %s", dlerror());
    if (!dlsym(handle, "LLVMGetVersion"))
        return print_error("--llvm: '%s' does not export the C API of LLVM 19 or later", library);
    return true;
}

/* The caller frees the result. */
static char *find_second_copy(void)
{
    char *own_path = realpath("/proc/self/exe", NULL);
    char *path = sibling_path(own_path ? own_path : "", PROGRAM_WHEN_BUILT);
    if (access(path, F_OK) != 0) {
        free(path);
        path = sibling_path(own_path ? own_path : "", PROGRAM_WHEN_INSTALLED);
    }
    free(own_path);
    return path;
}

static int run_on_llvm(const char *library, int argc, char **argv)
{
    if (!load_llvm(library))
        return STATUS_ERROR;
    /* Bound at once, so that a missing function is a message here and not a crash later. */
    char *path = find_second_copy();
    void *handle = dlopen(path, RTLD_NOW);
    free(path);
    void *entry = handle ? dlsym(handle, "wavefold_main") : NULL;
    if (!entry) {
        print_error("cannot run on '%s': %s", library, dlerror());
        return STATUS_ERROR;
    }
    int (*second_main)(int, char **, Restart);
    memcpy(&second_main, &entry, sizeof entry);
    return second_main(argc, argv, NULL);
}

#ifdef OWN_LLVM
/* Only one libLLVM can be loaded, so the flag is needed before the parser is there. */
static const char *chosen_llvm(int argc, char **argv)
{
    const char *library = OWN_LLVM;
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        const char *word = argv[i] + strspn(argv[i], "-");
        if (word != argv[i] && strncmp(word, "llvm=", strlen("llvm=")) == 0)
            library = word + strlen("llvm=");
        else if (word != argv[i] && strcmp(word, "llvm") == 0 && i + 1 < argc)
            library = argv[++i];
    }
    return library[0] ? library : OWN_LLVM;
}
#endif

int main(int argc, char **argv)
{
#ifdef OWN_LLVM
    return run_on_llvm(chosen_llvm(argc, argv), argc, argv);
#else
    return wavefold_main(argc, argv, run_on_llvm);
#endif
}
